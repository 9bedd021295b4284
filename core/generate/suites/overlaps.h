#pragma once

#include "core/generate/suites/goal_set.h"

namespace pathfront::inline generate {

/// Two guarded transitions that leave one state on one input or deadline.
struct GuardOverlap {
    int first = 0;
    int second = 0;
};

/// Those whose guards do not contradict each other in so many words; at most a few thousand, neighbours first.
std::vector<GuardOverlap> overlapsOf(const Machine& machine);

/// A goal for each: that both guards hold.
Lowering lowerOverlaps(const Model& model, std::span<const GuardOverlap> overlaps);

} // namespace pathfront::inline generate
