#pragma once

#include "core/generate/mutants/score.h"
#include "core/generate/suites/goal_set.h"

// Compaction makes a suite shorter and keeps all its merits: each goal that it meets, and each mutant as well as it is
// seen. Spare tests and tails go first. A suite that is cheap enough to run then goes through a search by ruin and
// recreation (Schrimpf and others, 2000), with moves of our own: it takes out a test or a stretch of one, and splices
// the inputs that the lost merits needed into other tests, at a place where those are in the same state. The result
// stays if it is no longer. The search ends after budgets::kStepsOfCompaction steps.

namespace pathfront::inline generate {

struct CompactionRequest {
    MachineRef machine;
    std::vector<const GoalSet*> goals;
    const std::vector<Mutant>* mutants = nullptr; ///< may be null
    std::vector<Inputs> fixed;                    ///< count, and are left alone
    std::vector<Inputs> tests;
    int maxLength = 0;
    std::uint64_t seed = 1;
    bool keepsTestsWhole = false; ///< it only drops those that are spare
};

/// The tests that take the place of the request's. Nothing if the job was stopped, and not even the spare ones could be
/// dropped soon after.
std::optional<std::vector<Inputs>> compactSuite(const CompactionRequest& request, Job& job);

} // namespace pathfront::inline generate
