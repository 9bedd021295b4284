#pragma once

#include "core/cover/goal_set.h"

namespace pathfront {

/// A goal for each division, shift, index, push and pop that might fault: a new transition into a dead end, which
/// fires where it would. These are hints to replay on the real machine, and prove nothing.
Lowering lowerHazards(const Model& model);

} // namespace pathfront
