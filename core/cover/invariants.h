#pragma once

#include "core/engine/machine.h"
#include "core/generate/fault_log.h"
#include "core/search/job.h"

#include <array>

namespace pathfront {

enum class InvariantStatus { Proved, Broken, Unknown };

inline constexpr std::array kInvariantStatusNames = {std::pair{InvariantStatus::Proved, "proved"},
                                                     std::pair{InvariantStatus::Broken, "broken"},
                                                     std::pair{InvariantStatus::Unknown, "unknown"}};

/// A verdict on each of a model's invariants. The inputs that break one, or make its expression fault, go to the log.
/// One that is proved holds whatever becomes of the others.
std::vector<InvariantStatus> checkInvariants(const MachineRef& machine, FaultLog& log, Job& job);

/// "the invariant few is proved to hold"
std::string describe(const Invariant& invariant, InvariantStatus status);

} // namespace pathfront
