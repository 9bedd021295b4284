#pragma once

#include "core/explore/move_graph.h"

namespace pathfront::inline explore {

/// The state in which a reach target is achieved.
int stateOf(const Model& model, ReachTarget reachTarget);
/// By its guard or condition, in order.
std::vector<int> variablesReadBy(const Model& model, ReachTarget reachTarget);

/// Reach targets that are still wanted, and how far each state is from the nearest when guards are ignored.
class ReachTargetSet {
public:
    static constexpr int kOutOfReach = 1 << 28;

    /// No way leads over the transitions marked in `closed`, which may be empty.
    ReachTargetSet(const Model& model, const std::vector<bool>& closed);

    /// A reach target stays until it has been removed as often as it was added.
    void add(ReachTarget reachTarget);
    void remove(ReachTarget reachTarget);

    bool contains(ReachTarget reachTarget) const {
        return (reachTarget.kind == ReachTarget::Kind::Transition ? transitions_ : watches_)[reachTarget.index] > 0;
    }

    int countAt(int state) const { return atState_[state]; }

    int achievedBy(const MoveGraph::Move& move) const;
    /// In inputs, for each state. Linear time if the states with reach targets have changed.
    const std::vector<int>& distances();
    /// The transitions of a shortest way from a state to one with a reach target, as of the last distances().
    std::vector<int> wayFrom(int state) const;

    /// The first of those.
    std::optional<int> nextFrom(int state) const {
        return atState_[state] == 0 && distances_[state] != kOutOfReach ? std::optional(next_[state]) : std::nullopt;
    }

private:
    struct Arrival {
        int transition = 0;
        int source = 0;
        int inputs = 0;
    };

    int& uses(ReachTarget reachTarget) {
        return (reachTarget.kind == ReachTarget::Kind::Transition ? transitions_ : watches_)[reachTarget.index];
    }

    const Model& model_;
    std::vector<std::vector<Arrival>> arrivals_;
    std::vector<int> transitions_;
    std::vector<int> watches_;
    std::vector<int> atState_;
    bool stale_ = true;
    std::vector<int> distances_;
    std::vector<int> next_; ///< by state: the first transition of its way
};

} // namespace pathfront::inline explore
