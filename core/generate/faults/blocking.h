#pragma once

#include "core/analysis/solver/prover.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/test_case.h"
#include "core/search/job.h"

// This tells infeasible goals from those that a model fault blocks. A run ends at a fault, so a proof may hold only
// because the model is faulty. Our own method asks again of a copy that gets past faults and has no doubtful invariant
// (see fault_bypass.h). A goal that is out of reach there too is infeasible. Any other is blocked if a witnessed fault
// stands in its way, and otherwise unknown. No search is needed if the invariants are proved and all faults are ruled
// out. Otherwise there are at most kMostBypassRounds rounds, in each of which the portfolio has
// budgets::kMovesPastFaults.

namespace pathfront::inline generate {

/// Goals that are proved out of reach of every run that ends without a fault.
struct RefutedGoals {
    MachineRef real;
    MachineRef machine;   ///< that `reachTargets` refer to: the real one, or a copy with the same inputs
    const Prover& prover; ///< of `machine`
    std::vector<std::vector<ReachTarget>> reachTargets; ///< by goal; any one will do
    std::span<const InvariantStatus> invariants;
    bool isFaultless = false; ///< see Portfolio::provedFaultless()
};

struct VerdictPastFaults {
    GoalStatus status = GoalStatus::Infeasible;
    std::string reason; ///< empty for a goal that stays infeasible
};

/// The log has the faults of the real machine that are known, and gets those that are found.
std::vector<VerdictPastFaults> findBlockedGoals(const RefutedGoals& goals, FaultLog& log, Job& job);

} // namespace pathfront::inline generate
