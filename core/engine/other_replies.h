#pragma once

#include "core/engine/trace.h"

namespace pathfront::inline engine {

/// For the start and then each step of a test: the other outputs and states that the model allows there, given that
/// every reply so far was the planned one. Empty for a model that leaves the system no choice.
std::vector<std::vector<Step>> otherRepliesOf(const MachineRef& machine, const Trace& trace);

/// How many of a test's inputs come before one that a right system, after the planned replies, may not allow.
std::size_t inputsThatMayBeSent(const MachineRef& machine, const Trace& trace);

} // namespace pathfront::inline engine
