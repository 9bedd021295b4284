#pragma once

#include "core/cover/goal_set.h"

namespace pathfront {

/// A goal for each division and each index that might fault: a new transition into a dead end, which fires where the
/// divisor would be zero or the index out of range. These are hints to replay on the real machine, and prove nothing.
Lowering lowerHazards(const Model& model);

} // namespace pathfront
