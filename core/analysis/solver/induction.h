#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/analysis/solver/prover.h"
#include "core/analysis/solver/solver_goal.h"

namespace pathfront::inline analysis {

/// A run that starts in a state with any values that the ranges allow. The unknown of a cell has that cell as its
/// label.
SymbolicRun runFrom(Terms& terms, const Machine& machine, const ValueRanges& ranges, int state);

/// Decides a quest over runs of any length, with Spacer: first on the variables that the quest itself depends on, and
/// if that lets through a run that the machine cannot make, on all that decide the way there. On a large graph it
/// starts by looking for one invariant of all states.
Prover::Answer decideByInduction(const MachineRef& machine, const ValueRanges& ranges, const SolverGoal& solverGoal,
                                 int effort, const std::stop_token& stop);

} // namespace pathfront::inline analysis
