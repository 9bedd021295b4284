#pragma once

#include "core/model/model.h"

namespace pathfront::inline analysis {

/// Which variables, in each state, may still decide a guard, a watch, a branch or a fault. One that only feeds outputs
/// or other such variables is not live. A counter that grows by small steps is taken never to overflow.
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
