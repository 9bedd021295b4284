#pragma once

#include "core/explore/path_search.h"

// Chaining finds a way to reach targets that need a long series of preparations (after Ferguson and Korel, 1996). Where
// a brief search is stopped by a guard, called the obstacle, it first looks for the transitions that write what that
// guard reads, and then tries again. Its paths are longer than findPath()'s, but its work grows only with their length.
// Each brief search has a small fixed budget, each obstacle gets kMostAttempts attempts, and the query's budget bounds
// the whole.

namespace pathfront::inline explore {

class ChainingSearch {
public:
    ChainingSearch(const Machine& machine, const std::vector<bool>& closed);

    /// From the query's node, or else from the start. Without a path, the `approaches` are its first few returns to an
    /// obstacle.
    PathResult find(MoveGraph& graph, ReachTargetSet& reachTargets, const PathQuery& query,
                    const std::stop_token& stop = {});

    /// The transitions that write what it reads.
    std::vector<int> writersFor(ReachTarget obstacle) const;

private:
    /// The first step from a state toward the nearest reach target.
    std::optional<ReachTarget> obstacleAt(int state, const ReachTargetSet& reachTargets) const;

    const Machine& machine_;
    std::vector<std::vector<int>> writers_; ///< by variable
    ReachTargetSet subgoal_;
};

} // namespace pathfront::inline explore
