#pragma once

#include "core/generate/suites/goal_set.h"

// This finds the pairs of guards that may hold at once, so that a search can look for inputs on which they do. The
// filter is our own, and drops a pair only if one guard needs a condition, compared as text, that the other needs to be
// false. It takes quadratic time in the transitions that share a state and input, and stops at kMostOverlaps pairs.

namespace pathfront::inline generate {

/// Two guarded transitions that leave one state on one input or deadline.
struct GuardOverlap {
    int first = 0;
    int second = 0;
};

/// Those that lie nearest to each other in the file come first.
std::vector<GuardOverlap> overlapsOf(const Machine& machine);

/// A goal for each: that both guards hold.
InstrumentedModel instrumentOverlaps(const Machine& machine, std::span<const GuardOverlap> overlaps);

} // namespace pathfront::inline generate
