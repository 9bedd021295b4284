#pragma once

#include "core/engine/machine.h"

// Values with only what tends to matter to a system: members, small numbers, and how full a collection is.

namespace pathfront::inline system {

/// Small numbers stand for themselves, and the others for their sign and rough size.
std::int64_t magnitudeOf(double number);

/// Equal for values that differ only in their larger numbers, in which tokens they hold, or in the order and the
/// numbers of their items.
std::uint64_t abstractionOf(const Cell* cells, const Type& type);

/// The same for the arguments of an Emit instruction.
std::uint64_t abstractionOfOutput(const Machine& machine, const Instruction& emit, const Cell* registers);

} // namespace pathfront::inline system
