#pragma once

#include "core/generate/fronts/guided_space.h"

// This is the `beam` part of the guided search, a textbook beam search on the move graph. It grows walks one input at a
// time, and goes on with those that have fired the most affecting transitions, taking from every state alike. Each
// extension of a walk is one evaluation. The width of a layer follows from the evaluations that are left, and each
// layer is sorted, so e evaluations take O(e log e) time and O(e) memory.

namespace pathfront::inline generate {

/// `emphasis` is how much more an affecting transition counts the longer the way back to it is; at 0 all count the
/// same.
///
/// True if it never had to drop a walk, so that the front is the best that the graph's moves allow.
bool searchBeam(GuidedSpace& space, std::int64_t evaluations, double emphasis, std::uint64_t seed);

} // namespace pathfront::inline generate
