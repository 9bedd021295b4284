#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/analysis/solver/solver_goal.h"

#include <stop_token>

// A goal's condition has the value that the last transition to write any of its variables gave it. So a goal is
// infeasible if each such transition leaves the condition false, and so does the start if it may come first. They are
// found as textbook reaching definitions are, by a search backward, and each costs one small question to Z3. Unlike
// induction over the whole model, that does not get harder as the model grows.

namespace pathfront::inline analysis {

/// The reason why a guard or a watch can never hold, if that follows from a few last writers.
std::optional<std::string> refuteByLastWriters(const Machine& machine, const ValueRanges& ranges,
                                               const SolverGoal& solverGoal, const std::stop_token& stop);

} // namespace pathfront::inline analysis
