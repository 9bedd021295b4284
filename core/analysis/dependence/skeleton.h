#pragma once

#include "core/analysis/graph.h"

#include <utility>

// The graphs over which dependence is worked out. For a flat model both are its states and transitions. For a
// statechart neither is the product of its regions, and both are linear in the exits and entries of its transitions.

namespace pathfront::inline analysis {

struct Skeleton {
    struct Edge {
        int source = 0;
        int target = 0;
        int transition = -1; ///< declared; -1 for an edge that only joins others
    };

    std::size_t nodes = 0;
    std::vector<Edge> edges;

    /// If `keeps` is given, with only the edges that it accepts.
    Graph graph(const std::function<bool(const Edge&)>& keeps = {}) const;
};

/// A graph for each region, side by side. Its nodes are the region's innermost states, with a state that has regions as
/// one of them, and the region's own number stands for its not being active. A transition may have many edges.
Skeleton controlSkeletonOf(const Model& written);
/// The nodes of that skeleton at which a state is active.
std::vector<int> nodesOf(const Model& written, int state);

/// The ways along which a value can flow without passing from one active region to another. The first edges are the
/// transitions, one each.
Skeleton flowSkeletonOf(const Model& written);

} // namespace pathfront::inline analysis
