#pragma once

#include "core/formats/import/chart.h"

#include <map>
#include <set>

namespace pathfront::inline formats {

/// A chart with its states renumbered depth first, so that each state's descendants follow it.
class Hierarchy {
public:
    static constexpr int kRoot = -1;
    static constexpr int kMaxDepth = 100;

    explicit Hierarchy(Chart chart);

    const Chart& chart() const { return chart_; }

    int size() const { return static_cast<int>(chart_.states.size()); }

    const ChartState& state(int index) const { return chart_.states[index]; }

    const ChartTransition& transition(int index) const { return chart_.transitions[index]; }

    int parent(int index) const { return state(index).parent; }

    /// The innermost state that is or holds both.
    int commonAncestor(int a, int b) const;
    /// Whether it is or lies in a child of a parallel state.
    bool isInRegion(int index) const;

    /// Histories aside.
    const std::vector<int>& children(int index) const { return nodes_[index + 1].children; }

    /// By priority, with "else" last.
    const std::vector<int>& outgoing(int index) const { return nodes_[index + 1].outgoing; }

    /// The descendants that are entered by default.
    std::vector<int> defaults(int index) const;

    bool isHistory(int index) const;

    bool isParallel(int index) const { return index != kRoot && state(index).kind == ChartState::Kind::Parallel; }

    bool isBelow(int index, int ancestor) const { return index > ancestor && index <= nodes_[ancestor + 1].last; }

    bool isFlat() const { return children(kRoot).size() == chart_.states.size(); }

    bool hasVariable(const std::string& name) const { return variables_.contains(name); }

    std::optional<int> stateNamed(const std::string& name) const;

private:
    struct Node {
        std::vector<int> children;

        std::vector<int> outgoing;
        int last = 0; ///< its last descendant, or itself
    };

    void renumber();

    Chart chart_;
    std::vector<Node> nodes_; ///< the root first
    std::map<std::string, int> named_;
    std::set<std::string> variables_;
};

} // namespace pathfront::inline formats
