#pragma once

#include "core/model/model.h"

// Liveness finds the variables that, in each state, may still decide a guard, a watch, a branch or a fault, so that
// searches can forget the others. One that only feeds outputs or other such variables is not live, and a counter that
// grows by small steps is taken never to overflow. It is the textbook backward data-flow analysis on bit sets. Each
// round goes through every action at most once, and rounds repeat until nothing changes. The result takes one bit for
// each state and variable.

namespace pathfront::inline analysis {

class Liveness {
public:
    explicit Liveness(const Model& model);

    bool isLive(int state, int variable) const { return ((live_[state][variable / 64] >> (variable % 64U)) & 1U) != 0; }

    /// Whether anything live in one state is not so in the other.
    bool anyDies(int from, int to) const;

private:
    std::vector<std::vector<std::uint64_t>> live_;
};

} // namespace pathfront::inline analysis
