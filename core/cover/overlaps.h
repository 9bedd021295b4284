#pragma once

#include "core/cover/goal_set.h"

namespace pathfront {

/// Two guarded transitions that leave one state on one input or deadline.
struct Rivalry {
    int first = 0;
    int second = 0;
};

/// Those whose guards do not contradict each other in so many words; at most a few thousand, neighbours first.
std::vector<Rivalry> rivalriesOf(const Machine& machine);

/// A goal for each: that both guards hold.
Lowering lowerOverlaps(const Model& model, std::span<const Rivalry> rivalries);

} // namespace pathfront
