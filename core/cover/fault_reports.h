#pragma once

#include "core/cover/goal_set.h"
#include "core/generate/fault_log.h"

namespace pathfront {

/// Replays inputs of the instrumented machine on the real one, and logs the faults that they cause there.
void logFaults(const GoalSet& goals, std::span<const Inputs> suspects, FaultLog& log);

/// Only the shortest for each invariant, and for each operation of a transition from several states.
std::vector<FaultReport> distinctFaults(const Model& model, const FaultLog& log);

} // namespace pathfront
