#pragma once

#include "core/model/model.h"

#include <functional>
#include <vector>

// These are the textbook graph algorithms that the analyses share: depth-first search, Kosaraju's strongly connected
// components, and the dominators of Lengauer and Tarjan (1979). The first two take linear time, and the third O(edges
// log nodes). None uses recursion, so a long chain of states cannot exhaust the stack.

namespace pathfront::inline analysis {

/// The successors of each node. Loops and parallel edges are allowed.
using Graph = std::vector<std::vector<int>>;

/// An edge from source to target for each transition, in file order. If `keeps` is given, only for those it accepts.
Graph stateGraph(const Model& model, const std::function<bool(int transition)>& keeps = {});

Graph reversed(const Graph& graph);

/// For each node, whether it is one of the starts or can be reached from one.
std::vector<bool> reachable(const Graph& graph, const std::vector<int>& starts);

/// A depth-first search from each of some nodes in turn. Nodes that it does not reach are in neither order.
struct DepthFirst {
    DepthFirst(const Graph& graph, const std::vector<int>& starts);

    std::vector<int> preorder;
    std::vector<int> postorder;
    std::vector<int> parent; ///< -1 for a start
    std::vector<int> first;  ///< a node's place in `preorder`, or -1
    std::vector<int> last;   ///< that of its last descendant
};

/// For each node, one chosen member of its strongly connected component.
std::vector<int> componentLeaders(const Graph& graph);

/// Each node's immediate dominator, or -1 for the root, which must reach them all.
std::vector<int> immediateDominators(const Graph& graph, int root);

} // namespace pathfront::inline analysis
