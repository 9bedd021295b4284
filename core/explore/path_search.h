#pragma once

#include "core/analysis/ranges/control_graph.h"
#include "core/explore/reach_target_set.h"

#include <functional>

#include <limits>

// Path search finds a short way through a move graph to any of some reach targets. It is a best-first search, in which
// a node's rank is g + h + 2 * level. Here g counts inputs, h is its state's distance from a reach target, and the
// level is the least h on its path, so that paths which have come nearest are explored first. A node waits in a slower
// queue unless it is the first of its level to bring some changed value to its state (novelty: Lipovetzky and Geffner,
// 2012 and 2017). Each move costs a heap operation and a pass over the variables. The query's budget bounds the moves,
// and budgets::kBytesOfOneSearch the memory.

namespace pathfront::inline explore {

/// Steps through a move graph.
struct Path {
    bool restarts = false; ///< it begins after MoveGraph::start(), and not at the node that was given
    std::vector<const MoveGraph::Move*> moves;
};

/// Distances to the reach targets in a control graph, which take the place of those between states.
struct ControlGuide {
    const ControlGraph& graph;
    std::vector<int> distances; ///< by location
};

struct PathQuery {
    static constexpr int kNoLimit = 1 << 28;

    std::optional<MoveGraph::NodeId> from;
    int taken = 0;                      ///< inputs that led to `from`
    std::optional<int> restartCost = 0; ///< in inputs; none forbids a restart
    int maxLength = kNoLimit;           ///< of the whole test
    std::int64_t budget = 0;            ///< moves to look at
    /// After so much work it goes on from the nodes that have come nearest, even if another way would be shorter.
    std::int64_t patience = std::numeric_limits<std::int64_t>::max();
    /// Chooses among the moves from one node that achieve a reach target: the highest wins. May be empty.
    std::function<double(const MoveGraph::Move&)> merit;
    /// If it refuses a path, the search goes on. May be empty.
    std::function<bool(const Path&)> accepts;
    const ControlGuide* guide = nullptr; ///< only for a search from the start
    std::span<const ReachTarget> focus;  ///< unless it is empty, only MoveGraph::someMoves() are taken
};

struct PathResult {
    std::optional<Path> path; ///< its last move achieves a reach target
    /// Without a path: the first few that came nearest, and whether there was nowhere left to look at any length.
    std::vector<Path> approaches;
    bool exhausted = false;
    std::map<int, int> misses; ///< by state with a reach target, the nodes from which none was achieved
    std::int64_t work = 0;     ///< moves looked at
};

/// What happens before the first input does not count as achieving a reach target.
PathResult findPath(MoveGraph& graph, ReachTargetSet& reachTargets, const PathQuery& query,
                    const std::stop_token& stop = {});

} // namespace pathfront::inline explore
