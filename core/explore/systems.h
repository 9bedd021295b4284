#pragma once

#include "core/explore/explorer.h"
#include "core/explore/move_graph.h"

// The transition systems of one machine. For two side by side, see product.h.

namespace pathfront::inline explore {

/// A machine's states and transitions, whatever their guards say.
struct StateSystem {
    using Edge = SystemEdge<int, int>;

    const Machine& machine;
    int start = 0;
    std::function<bool(int)> isClosed; ///< of a transition that leads nowhere; may be empty

    int initial() const { return start; }

    static std::uint64_t key(int state) { return state; }

    void successors(int state, std::vector<Edge>& edges) const {
        for (const int t : machine.leaving(state)) {
            edges.push_back(isClosed && isClosed(t) ? Edge{t} : Edge{t, machine.model().transitions[t].target});
        }
    }
};

/// The configurations and moves of a move graph. Those that differ only in the numbers of their tokens are one.
struct MoveSystem {
    using Edge = SystemEdge<const MoveGraph::Move*, MoveGraph::NodeId>;

    MoveGraph& graph;
    MoveGraph::NodeId start = 0;

    MoveGraph::NodeId initial() const { return start; }

    std::uint64_t key(MoveGraph::NodeId node) const { return graph.canonicalNode(node); }

    void successors(MoveGraph::NodeId node, std::vector<Edge>& edges) const {
        for (const MoveGraph::Move& move : graph.moves(node)) {
            edges.push_back({&move, move.to});
        }
    }
};

} // namespace pathfront::inline explore
