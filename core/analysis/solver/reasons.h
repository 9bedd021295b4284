#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/analysis/solver/solver_goal.h"

// These functions put a proof of infeasibility into words. To blame as little as possible, they repeat the proof with
// parts of its premises left out, and keep the parts without which it fails. The method is our own. Its cost is that of
// the repeated proofs, and a fixed number of trials bounds the search among the transitions that are tried first.

namespace pathfront::inline analysis {

/// Some of what a solver goal needs in its state.
struct Premises {
    std::vector<int> rivals;         ///< transitions that are tried first, and whose guards must fail
    const Expr* condition = nullptr; ///< must hold
    bool action = false;             ///< must end without a fault
};

/// Says whether premises surely cannot all be met.
using Refuter = std::function<bool(const Premises&)>;

/// Why a solver goal is infeasible in one step; nothing if the refuter cannot show that it is.
std::optional<std::string> explain(const Machine& machine, const ValueRanges& ranges, const SolverGoal& solverGoal,
                                   const Refuter& refutes);

/// For a statechart's transition whose event or deadline never comes, or else whose source is never active.
std::string untriedReason(const Model& model, const Transition& tried);
std::string unreachableReason(const Model& model, int state);

/// For a proof over all runs. `invariant` holds in the goal's state, and is empty if there is no short one. `mayFault`
/// is that the rest of the step may be what stands in the way.
std::string inductiveReason(const Model& model, const SolverGoal& solverGoal, const std::string& invariant,
                            bool mayFault = false);

} // namespace pathfront::inline analysis
