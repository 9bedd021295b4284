#include "core/analysis/graph.h"

#include <algorithm>
#include <numeric>

namespace pathfront::inline analysis {
namespace {

/// Lengauer and Tarjan's forest of finished nodes, which are named by their preorder numbers.
class LinkForest {
public:
    explicit LinkForest(const std::vector<int>& semi) : semi_(semi), ancestor_(semi.size(), -1), best_(semi.size()) {
        std::iota(best_.begin(), best_.end(), 0);
    }

    void link(int parent, int child) { ancestor_[child] = parent; }

    /// The node with the least semidominator on the way up from `node`, the root left out.
    int best(int node) {
        for (int at = node; ancestor_[at] >= 0 && ancestor_[ancestor_[at]] >= 0; at = ancestor_[at]) {
            path_.push_back(at);
        }
        for (; !path_.empty(); path_.pop_back()) {
            const int at = path_.back();
            const int above = ancestor_[at];
            if (semi_[best_[above]] < semi_[best_[at]]) {
                best_[at] = best_[above];
            }
            ancestor_[at] = ancestor_[above];
        }
        return best_[node];
    }

private:
    const std::vector<int>& semi_;
    std::vector<int> ancestor_;
    std::vector<int> best_;
    std::vector<int> path_;
};

} // namespace

Graph stateGraph(const Model& model, const std::function<bool(int transition)>& keeps) {
    Graph graph(model.states.size());
    for (int index = 0; index < std::ssize(model.transitions); ++index) {
        if (!keeps || keeps(index)) {
            graph[model.transitions[index].source].push_back(model.transitions[index].target);
        }
    }
    return graph;
}

Graph reversed(const Graph& graph) {
    Graph result(graph.size());
    for (int from = 0; from < std::ssize(graph); ++from) {
        for (const int to : graph[from]) {
            result[to].push_back(from);
        }
    }
    return result;
}

DepthFirst::DepthFirst(const Graph& graph, const std::vector<int>& starts)
    : parent(graph.size(), -1), first(graph.size(), -1), last(graph.size(), -1) {
    std::vector<std::size_t> tried(graph.size());
    const auto enter = [&](int node, int from) {
        parent[node] = from;
        first[node] = static_cast<int>(preorder.size());
        preorder.push_back(node);
        return node;
    };
    for (const int start : starts) {
        for (int node = first[start] < 0 ? enter(start, -1) : -1; node >= 0;) {
            if (tried[node] == graph[node].size()) {
                last[node] = static_cast<int>(preorder.size()) - 1;
                postorder.push_back(node);
                node = parent[node];
            } else if (const int next = graph[node][tried[node]++]; first[next] < 0) {
                node = enter(next, node);
            }
        }
    }
}

std::vector<bool> reachable(const Graph& graph, const std::vector<int>& starts) {
    const DepthFirst search(graph, starts);
    std::vector<bool> reached(graph.size());
    for (const int node : search.preorder) {
        reached[node] = true;
    }
    return reached;
}

std::vector<int> componentLeaders(const Graph& graph) {
    std::vector<int> leaders(graph.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    std::vector<int> latestFirst = DepthFirst(graph, leaders).postorder;
    std::ranges::reverse(latestFirst);
    const DepthFirst backward(reversed(graph), latestFirst);
    for (const int node : backward.preorder) {
        if (backward.parent[node] >= 0) {
            leaders[node] = leaders[backward.parent[node]];
        }
    }
    return leaders;
}

std::vector<int> immediateDominators(const Graph& graph, int root) {
    const DepthFirst search(graph, {root});
    const Graph predecessors = reversed(graph);
    const int count = static_cast<int>(graph.size());
    std::vector<int> semi(count);
    std::iota(semi.begin(), semi.end(), 0);
    std::vector<int> dominator(count);
    Graph waiting(count);
    LinkForest forest(semi);
    for (int number = count - 1; number > 0; --number) {
        const int node = search.preorder[number];
        for (const int from : predecessors[node]) {
            semi[number] = std::min(semi[number], semi[forest.best(search.first[from])]);
        }
        waiting[semi[number]].push_back(number);
        const int parent = search.first[search.parent[node]];
        forest.link(parent, number);
        for (const int below : waiting[parent]) {
            const int best = forest.best(below);
            dominator[below] = semi[best] < semi[below] ? best : parent;
        }
        waiting[parent].clear();
    }
    std::vector<int> result(count, -1);
    for (int number = 1; number < count; ++number) {
        if (dominator[number] != semi[number]) {
            dominator[number] = dominator[dominator[number]];
        }
        result[search.preorder[number]] = search.preorder[dominator[number]];
    }
    return result;
}

} // namespace pathfront::inline analysis
