#pragma once

#include "core/solve/prover.h"
#include "core/solve/quest.h"
#include "core/solve/value_ranges.h"

namespace pathfront {

/// A run that starts in a state with any values that the ranges allow. The unknown of a cell has that cell as its
/// label.
SymbolicRun runFrom(Terms& terms, const Machine& machine, const ValueRanges& ranges, int state);

/// Decides a quest over runs of any length, with Spacer: first on the variables that the quest itself depends on, and
/// if that lets through a run that the machine cannot make, on all that decide the way there. On a large graph it
/// starts by looking for one invariant of all states.
Prover::Answer decideByInduction(const MachineRef& machine, const ValueRanges& ranges, const Quest& quest, int effort,
                                 const std::stop_token& stop);

} // namespace pathfront
