#include "core/generate/mutants/revealing_suffix.h"

#include "core/analysis/budgets.h"
#include "core/explore/explorer.h"

#include <algorithm>

namespace pathfront::inline generate {

struct Revealer::System {
    struct Label {
        Stimulus stimulus;
        bool reveals = false;
    };

    struct Node {
        MoveGraph::NodeId inGraph = 0;
        Lockstep::Position position;
    };

    using Edge = SystemEdge<Label, Node>;

    Revealer& revealer;
    Node start;
    int maxLength = 0;
    bool sendsUndrawn = false;

    static bool isApart(const Lockstep::Position& position) {
        return !position.diverged.empty() && position.diverged.front().second;
    }

    Node initial() const { return start; }

    static std::uint64_t key(const Node& node) {
        return Random::derive(node.position.model.hash(), node.position.diverged.front().second->hash());
    }

    void add(const Node& node, Stimulus stimulus, MoveGraph::NodeId to, std::vector<Edge>& edges) const {
        Node next{to, node.position};
        const bool reveals = !revealer.lockstep_.run(next.position, {&stimulus, 1}, revealer.seen_).empty();
        if (!sendsUndrawn && next.position.undrawn > node.position.undrawn) {
            return;
        }
        Edge& edge = edges.emplace_back(Edge{{std::move(stimulus), reveals}});
        if (isApart(next.position) && next.position.inputs > node.position.inputs) {
            edge.to = std::move(next);
        }
    }

    void successors(const Node& node, std::vector<Edge>& edges) const {
        if (node.position.inputs >= maxLength) {
            return;
        }
        MoveGraph& graph = *revealer.graph_;
        std::set<int> taken;
        for (const MoveGraph::Move& move : graph.moves(node.inGraph)) {
            add(node, graph.stimulus(move), move.to, edges);
            taken.insert(move.input);
        }
        // The schema has the states of the real machine, unless it is a statechart, which rests in only one.
        const int state = node.position.diverged.front().second->state();
        const bool isFlat = !revealer.schema_.real()->model().isChart();
        for (const MoveRules::Reaction& reaction :
             revealer.rules_->reactions(isFlat ? state : graph.state(node.inGraph))) {
            if (reaction.input != kNoInput && !taken.contains(reaction.input)) {
                Stimulus stimulus{reaction.input, revealer.rules_->space(reaction.input).plainest};
                const MoveGraph::NodeId to = graph.after(node.inGraph, stimulus);
                add(node, std::move(stimulus), to, edges);
            }
        }
    }
};

Revealer::Revealer(const MutantSchema& schema, std::shared_ptr<const MoveRules> rules, std::stop_token stop)
    : schema_(schema), rules_(std::move(rules)), stop_(std::move(stop)), lockstep_(schema, stop_),
      seen_(schema.mutants().size(), Exposure::Outputs) {}

std::optional<Inputs> Revealer::extended(const Inputs& test, int mutant, int maxLength) {
    if (!graph_ || graph_->bytes() > budgets::kBytesOfTour) {
        graph_ = std::make_unique<MoveGraph>(rules_, stop_);
    }
    const std::int64_t limit = work() + budgets::kStepsToRefineTest;
    seen_[mutant] = Exposure::State;
    Lockstep::Position position = lockstep_.origin();
    std::optional<Inputs> whole;
    if (!lockstep_.run(position, test, seen_).empty()) {
        whole = test;
    }
    for (const bool sendsUndrawn : {false, true}) {
        if (whole || !System::isApart(position) || position.inputs != std::ssize(test)) {
            break;
        }
        Explorer explorer(System{*this, {graph_->after(graph_->start()->to, test), position}, maxLength, sendsUndrawn});
        const auto way = explorer.search(
            [](const System::Node& /*from*/, const System::Label& label) { return label.reveals; },
            [&] {
                return explorer.expanded() < budgets::kPairsForSuffix && work() < limit && !stop_.stop_requested();
            });
        if (way) {
            std::ranges::transform(*way, std::back_inserter(whole.emplace(test)), &System::Label::stimulus);
        }
    }
    seen_[mutant] = Exposure::Outputs;
    return whole;
}

} // namespace pathfront::inline generate
