#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/analysis/solver/prover.h"
#include "core/analysis/solver/solver_goal.h"

// Induction decides a solver goal over runs of any length, by giving the machine to Spacer as Horn clauses (see
// horn.h). The encoding is our own. It starts with only the variables that the goal depends on. If that lets through a
// run that the machine cannot make, it adds all that decide the way there. On a large graph it first looks for one
// invariant of all states. There is about one clause for each transition that can come before the goal. Past
// fixed limits on the size of the clauses and on Spacer's work, the goal stays undecided.

namespace pathfront::inline analysis {

/// A run that starts in a state with any values that the ranges allow. The unknown of a cell has that cell as its
/// label.
SymbolicRun runFrom(Terms& terms, const Machine& machine, const ValueRanges& ranges, int state);

/// `share` multiplies budgets::kSolverOnInduction.
Prover::Answer decideByInduction(const MachineRef& machine, const ValueRanges& ranges, const SolverGoal& solverGoal,
                                 double share, const std::stop_token& stop);

} // namespace pathfront::inline analysis
