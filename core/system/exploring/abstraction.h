#pragma once

#include "core/engine/cells.h"
#include "core/model/type.h"

// Values with only what tends to matter to a system: members, small numbers, and how full a collection is.

namespace pathfront::inline system {

/// Small numbers stand for themselves, and the others for their sign and rough size.
std::int64_t magnitudeOf(double number);

/// Equal for values that differ only in their larger numbers, in which tokens they hold, or in the order and the
/// numbers of their items.
std::uint64_t abstractionOf(const Cell* cells, const Type& type);

} // namespace pathfront::inline system
