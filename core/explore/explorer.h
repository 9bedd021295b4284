#pragma once

#include "core/explore/key_table.h"

#include <algorithm>
#include <concepts>
#include <optional>

// The explorer is the textbook breadth-first search, over any transition system. It takes time and memory in
// proportion to the edges and nodes that it meets. It has no budget of its own: the caller expands one node at a time,
// for as long as it can afford to.

namespace pathfront::inline explore {

template <typename L, typename N>
struct SystemEdge {
    using Label = L;
    using Node = N;

    Label label;
    std::optional<Node> to; ///< none if the search is not to go on from there
};

/// successors() appends the edges from a node. Of the nodes with one key, only the first is kept.
template <typename System>
concept TransitionSystem =
    requires(System system, const typename System::Edge::Node& node, std::vector<typename System::Edge>& edges) {
        { system.initial() } -> std::convertible_to<typename System::Edge::Node>;
        { system.key(node) } -> std::convertible_to<std::uint64_t>;
        system.successors(node, edges);
    };

template <TransitionSystem System>
class Explorer {
public:
    using Edge = typename System::Edge;
    using Label = typename Edge::Label;
    using Node = typename Edge::Node;

    struct Visit {
        Node node;
        int depth = 0;
        int parent = -1;
        Label label{}; ///< of the edge from the parent
    };

    explicit Explorer(System system) : system_(std::move(system)) { reach({system_.initial()}); }

    /// The nodes reached so far, the nearest first.
    const std::vector<Visit>& visits() const { return visits_; }

    std::size_t expanded() const { return expanded_; }

    bool isDone() const { return expanded_ == visits_.size(); }

    /// Takes the edges of the next node, until `isGoal(node, label)` holds for one. It then gives the labels of a
    /// shortest way over that edge.
    template <typename IsGoal>
    std::optional<std::vector<Label>> expand(const IsGoal& isGoal) {
        const int from = static_cast<int>(expanded_++);
        edges_.clear();
        system_.successors(visits_[from].node, edges_);
        for (Edge& edge : edges_) {
            if (isGoal(visits_[from].node, edge.label)) {
                return wayOver(from, edge.label);
            }
            if (edge.to) {
                reach({std::move(*edge.to), visits_[from].depth + 1, from, std::move(edge.label)});
            }
        }
        return std::nullopt;
    }

    /// Expands nodes until it finds such a way, none is left, or `mayGoOn()` is false.
    template <typename IsGoal, typename MayGoOn>
    std::optional<std::vector<Label>> search(const IsGoal& isGoal, const MayGoOn& mayGoOn) {
        std::optional<std::vector<Label>> way;
        while (!way && !isDone() && mayGoOn()) {
            way = expand(isGoal);
        }
        return way;
    }

    /// Reaches every node.
    const std::vector<Visit>& visitAll() {
        search([](const Node&, const Label&) { return false; }, [] { return true; });
        return visits_;
    }

private:
    void reach(Visit visit) {
        if (seen_.insert(system_.key(visit.node)).second) {
            visits_.push_back(std::move(visit));
        }
    }

    std::vector<Label> wayOver(int from, const Label& last) const {
        std::vector<Label> way{last};
        for (; from > 0; from = visits_[from].parent) {
            way.push_back(visits_[from].label);
        }
        std::ranges::reverse(way);
        return way;
    }

    System system_;
    std::vector<Visit> visits_;
    std::size_t expanded_ = 0;
    KeyTable seen_;
    std::vector<Edge> edges_;
};

} // namespace pathfront::inline explore
