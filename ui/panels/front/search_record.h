#pragma once

#include "core/generate/test_case.h"
#include "ui/document/document.h"

namespace pathfront::inline panels {

/// What one search was asked and what it has found.
struct SearchRecord {
    MachineRef machine;
    std::shared_ptr<const SyntaxTree> syntax;
    FrontOptions options;
    FrontResult result;
};

/// One search's answer for one target.
struct FoundFront {
    std::shared_ptr<const SearchRecord> search; ///< null if the target has not been searched
    std::shared_ptr<const TargetFront> front;   ///< null until that search has something to say

    bool hasPoints() const { return front && !front->points.empty(); }

    bool infeasible() const { return front && !front->infeasible.empty(); }

    QString targetName() const;

    QString pointName(std::size_t index) const { return targetName() + u'-' + QString::number(index + 1); }

    bool operator==(const FoundFront&) const = default;
};

/// "mgeo · seed 2 · tau 1.5": the algorithm, the seed, and whatever else is not the default.
QString runLabel(const FrontOptions& options);
/// "5 inputs · covers 7 of 9", or "5 inputs · catches 31 of 290"
QString sizeOf(const TargetFront& front, const FrontPoint& point);

/// As a tests file names it.
std::string modelFileOf(const Document& document);

/// What the suite records of the search that found a test.
TestSuite originOf(const SearchRecord& search, const Document& document);
/// The same test with further inputs. It is no longer a point of a front, so it loses its objectives.
TestCase extendedTest(TestCase test, const MachineRef& machine, std::vector<Stimulus> stimuli,
                      const std::vector<Stimulus>& further);

struct FiredTransition {
    int transition = 0;
    int input = 0; ///< from 1; 0 is the start
};

/// The transitions that some inputs fire, in order.
std::vector<FiredTransition> firedBy(const MachineRef& machine, const std::vector<Stimulus>& stimuli);

} // namespace pathfront::inline panels
