#pragma once

#include "core/engine/inputs.h"
#include "core/generate/test_case.h"

// What keeps tests away from deadlines, for a system whose clock is real.

namespace pathfront::inline generate {

/// A copy that allows no input within so many ms of a deadline. The machine itself if it has no time, or for 0.
MachineRef withMargin(const MachineRef& machine, std::int64_t margin);

/// A test of the machine as one of its copy, up to the first input that comes too near.
Inputs whileKeepingMargin(const MachineRef& machine, const MachineRef& copy, const Inputs& test);

/// The margin that some tests were made with, or 0.
std::int64_t marginOf(const TestSuite& suite);

/// A machine with a margin allows any wait. This joins one that ends too near a deadline with the next, or makes it
/// longer if it is the last. Inputs that are not allowed are left out.
Inputs withWaitsFitted(const MachineRef& machine, const Inputs& inputs);

/// The reason given for a mutant that the margin keeps from being caught.
std::string nearerInputReason(std::int64_t margin);
bool needsNearerInput(const MissedMutant& mutant);

} // namespace pathfront::inline generate
