#pragma once

#include "core/generate/fronts/guided_space.h"

namespace pathfront::inline generate {

/// Grows walks one input at a time, and goes on with those that have fired the most of T_affecting, from every state
/// alike. `emphasis` is how much more a member counts the longer the way back to it is; at 0 all count the same.
///
/// True if it never had to drop a walk, so that the front is the best that the graph's moves allow.
bool searchBeam(GuidedSpace& space, std::int64_t evaluations, double emphasis, std::uint64_t seed);

} // namespace pathfront::inline generate
