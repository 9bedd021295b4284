#pragma once

#include "core/model/model.h"
#include <bit>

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

    /// Calls `visit` with each variable that is not live in a state.
    template <typename Visit>
    void forEachDead(int state, const Visit& visit) const {
        for (std::size_t word = 0; word < live_[state].size(); ++word) {
            for (std::uint64_t dead = ~live_[state][word]; dead != 0; dead &= dead - 1) {
                const std::size_t variable = 64 * word + std::countr_zero(dead);
                if (variable >= variables_) {
                    return;
                }
                visit(static_cast<int>(variable));
            }
        }
    }

private:
    std::size_t variables_;
    std::vector<std::vector<std::uint64_t>> live_;
};

/// Which reads of an action matter, by the rules of liveness but whatever the order of its statements.
struct Reads {
    std::vector<int> deciding;                  ///< variables that decide a branch or a fault
    std::vector<std::pair<int, int>> intoWrite; ///< a variable that is written, and one that its value is made of
};

/// One for each transition, whose guard counts as deciding.
std::vector<Reads> readsOf(const Model& model);

} // namespace pathfront::inline analysis
