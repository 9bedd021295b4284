#pragma once

#include "core/generate/budget/suite_point.h"
#include "core/search/archive.h"

#include <array>

namespace pathfront::inline generate {

/// The Pareto archive of suites: fewer inputs against more mutants caught. Above 512 inputs, sizes that differ by less
/// than about 1 in 256 count as equal, which keeps the front of a large model small.
class SuiteArchive {
public:
    bool admits(int inputs, int caught) { return archive_.covering(objectivesOf(inputs, caught)) == nullptr; }

    bool offer(const SuitePointRef& point);

    /// Shortest first.
    std::vector<SuitePointRef> points() const;

private:
    using Objectives = std::array<int, 2>;

    static Objectives objectivesOf(int inputs, int caught);

    Archive<Objectives, SuitePointRef> archive_;
};

} // namespace pathfront::inline generate
