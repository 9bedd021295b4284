#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/analysis/solver/solver_goal.h"

namespace pathfront::inline analysis {

/// Some of what a quest needs in its state.
struct Premises {
    std::vector<int> rivals;         ///< transitions that are tried first, and whose guards must fail
    const Expr* condition = nullptr; ///< must hold
    bool action = false;             ///< must end without a fault
};

/// Says whether premises surely cannot all be met.
using Refuter = std::function<bool(const Premises&)>;

/// Why an aim is infeasible in one step, blaming as little as it can; nothing if the refuter cannot show that it is.
std::optional<std::string> explain(const Machine& machine, const ValueRanges& ranges, const SolverGoal& solverGoal,
                                   const Refuter& refutes);

std::string unreachableReason(const Model& model, int state);

/// For a proof over all runs. `invariant` holds in the quest's state, and is empty if there is no short one.
/// `mayFault` is that the rest of the step may be what stands in the way.
std::string inductiveReason(const Model& model, const SolverGoal& solverGoal, const std::string& invariant,
                            bool mayFault = false);

} // namespace pathfront::inline analysis
