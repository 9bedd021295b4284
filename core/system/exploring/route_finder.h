#pragma once

#include "core/engine/inputs.h"
#include "core/explore/path_search.h"

namespace pathfront::inline system {

/// A way to a transition that is too far for the lookahead.
struct Route {
    struct Leg {
        Stimulus stimulus;
        std::vector<int> fired;
    };

    bool restarts = false; ///< it begins after a reset
    std::vector<Leg> legs;
};

/// Searches the model's move graph for routes, and keeps that graph small.
class RouteFinder {
public:
    RouteFinder(std::shared_ptr<const MoveRules> rules, Cell longestWait, std::stop_token stop);

    /// To any of the `wanted` transitions, from the end of a walk or from the start, without firing one that is marked
    /// in `closed`. It looks at about `budget` moves.
    std::optional<Route> find(const Inputs& walk, std::span<const int> wanted, const std::vector<bool>& closed,
                              std::int64_t budget);

    /// Moves looked at so far.
    std::int64_t work() const { return work_; }

private:
    bool mayTake(const MoveGraph::Move& move, const std::vector<bool>& closed) const;

    std::shared_ptr<const MoveRules> rules_;
    Cell longestWait_;
    std::stop_token stop_;
    std::optional<MoveGraph> graph_;
    std::int64_t work_ = 0;
};

} // namespace pathfront::inline system
