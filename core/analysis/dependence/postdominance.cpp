#include "core/analysis/dependence/postdominance.h"

#include <numeric>

// The kinds differ only in where a path may stay for ever. Each picks some states as roots, so that cutting the roots'
// ways out leaves a graph whose ordinary postdominators are the answer. What the cuts hide is then put back: states
// that a root cannot avoid either are interchangeable with it.

namespace pathfront::inline analysis {
namespace {

/// The roots when any cycle may be kept up for ever. Every state starts as a tree of its own, and joins another once
/// all its successors lie in that one. The smaller tree is the one relabelled.
std::vector<bool> rootsOfEndlessPaths(const Graph& graph) {
    const Graph predecessors = reversed(graph);
    std::vector<int> tree(graph.size());
    std::iota(tree.begin(), tree.end(), 0);
    std::vector<int> pending = tree;
    Graph members(graph.size());
    for (const int state : tree) {
        members[state] = {state};
    }
    std::vector<std::size_t> agreeing(graph.size());
    std::vector<bool> isRoot(graph.size(), true);
    while (!pending.empty()) {
        const int state = pending.back();
        pending.pop_back();
        const std::vector<int>& next = graph[state];
        while (agreeing[state] < next.size() && tree[next[agreeing[state]]] == tree[next.front()]) {
            ++agreeing[state];
        }
        if (next.empty() || agreeing[state] < next.size() || tree[next.front()] == tree[state]) {
            continue;
        }
        isRoot[state] = false;
        int small = tree[state];
        int large = tree[next.front()];
        if (members[small].size() > members[large].size()) {
            std::swap(small, large);
        }
        for (const int member : std::exchange(members[small], {})) {
            tree[member] = large;
            members[large].push_back(member);
            pending.insert(pending.end(), predecessors[member].begin(), predecessors[member].end());
        }
    }
    return isRoot;
}

/// For each state, the leader of its component if that has no way out, or else -1.
std::vector<int> sinkLeaders(const Graph& graph) {
    std::vector<int> leaders = componentLeaders(graph);
    std::vector<bool> open(graph.size());
    for (std::size_t from = 0; from < graph.size(); ++from) {
        if (std::ranges::any_of(graph[from], [&](int to) { return leaders[to] != leaders[from]; })) {
            open[leaders[from]] = true;
        }
    }
    for (int& leader : leaders) {
        leader = open[leader] ? -1 : leader;
    }
    return leaders;
}

std::vector<int> rootsFor(const Graph& graph, ControlKind kind, const std::vector<int>& sink) {
    const std::vector<bool> endless = rootsOfEndlessPaths(graph);
    std::vector<int> roots;
    for (int state = 0; state < std::ssize(graph); ++state) {
        if (kind == ControlKind::Nticd ? sink[state] == state
                                       : endless[state] && (kind == ControlKind::Ntscd || sink[state] >= 0)) {
            roots.push_back(state);
        }
    }
    return roots;
}

/// The postdominator tree of the graph in which roots lead only to an added exit.
DepthFirst postdominatorTree(Graph graph, const std::vector<int>& roots) {
    const int exit = static_cast<int>(graph.size());
    graph.emplace_back();
    for (const int root : roots) {
        graph[root] = {exit};
    }
    const std::vector<int> parent = immediateDominators(reversed(graph), exit);
    Graph children(graph.size());
    for (int state = 0; state < exit; ++state) {
        children[parent[state]].push_back(state);
    }
    return {children, {exit}};
}

} // namespace

Postdominance::Postdominance(const Graph& graph, ControlKind kind) {
    const std::vector<int> sink = sinkLeaders(graph);
    const std::vector<int> roots = rootsFor(graph, kind, sink);
    const DepthFirst tree = postdominatorTree(graph, roots);
    for (std::size_t state = 0; state < graph.size(); ++state) {
        const int top = kind == ControlKind::Nticd && sink[state] >= 0 ? sink[state] : static_cast<int>(state);
        rank.push_back(tree.first[state]);
        boundFor.push_back({tree.first[top], tree.last[top]});
    }
    for (const int root : roots) {
        RankRange successors;
        for (const int next : graph[root]) {
            successors = successors.joined({rank[next], rank[next]});
        }
        if (graph[root].empty() || !boundFor[root].contains(successors)) {
            continue;
        }
        for (int state = graph[root].front(); state != root; state = tree.parent[state]) {
            if (boundFor[state].contains(successors)) {
                boundFor[state] = boundFor[root];
            }
        }
    }
}

} // namespace pathfront::inline analysis
