#include "core/explore/product.h"

#include "core/explore/explorer.h"

namespace pathfront::inline explore {

struct Product::System {
    struct Label {
        const MoveGraph::Move* move = nullptr;
        bool differs = false;
    };

    struct Node {
        MoveGraph::NodeId inGraph = 0;
        Configurations both;
    };

    using Edge = SystemEdge<Label, Node>;

    Product& product;
    MoveGraph& graph;
    MoveGraph::NodeId start = 0;

    Node initial() const { return {start, product.save()}; }

    static std::uint64_t key(const Node& node) {
        return Random::derive(node.both.right.hash(), node.both.wrong.hash());
    }

    void successors(const Node& node, std::vector<Edge>& edges) const {
        for (const MoveGraph::Move& move : graph.moves(node.inGraph)) {
            product.load(node.both);
            const Response response = product.send(graph.stimulus(move));
            Edge& edge = edges.emplace_back(Edge{{&move, response.differs}});
            // One machine in one configuration stays the same for ever.
            if (Configurations both = product.save();
                response.faultless && !(product.isOneMachine() && both.right == both.wrong)) {
                edge.to = {move.to, std::move(both)};
            }
        }
    }
};

Product::Response Product::compare(const Step& expected, const std::vector<Output>& actual, bool wrongFaulted) const {
    return {!wrongFaulted, expected.fired.empty(), wrongFaulted ? !isOneMachine() : actual != expected.outputs};
}

Product::Response Product::start() {
    const Step actual = wrong_.start();
    return compare(right_.start(), actual.outputs, static_cast<bool>(wrong_.executor.fault()));
}

Product::Response Product::send(const Stimulus& stimulus, std::span<const Stimulus> instead) {
    const std::optional<Step> expected = right_.send(stimulus);
    if (!expected) {
        return {};
    }
    std::vector<Output> actual;
    const bool faultless = std::ranges::all_of(instead, [&](const Stimulus& each) {
        const std::optional<Step> step = wrong_.send(each);
        if (step) {
            actual.insert(actual.end(), step->outputs.begin(), step->outputs.end());
        }
        return !wrong_.executor.fault(); // it ignores what its own configuration would not allow
    });
    Response response = compare(*expected, actual, !faultless);
    response.ignored = response.ignored && stimulus.input != machine().model().wait;
    return response;
}

Product::Configurations Product::save() const {
    Configurations both;
    right_.executor.save(both.right);
    wrong_.executor.save(both.wrong);
    return both;
}

void Product::load(const Configurations& both) {
    right_.executor.load(both.right);
    wrong_.executor.load(both.wrong);
}

std::optional<Inputs> Product::distinguish(MoveGraph& graph, MoveGraph::NodeId node, std::size_t mostPairs,
                                           const std::stop_token& stop) {
    Explorer explorer(System{*this, graph, node});
    const auto differs = [this](const System::Node& /*from*/, const System::Label& label) {
        ++work_;
        return label.differs;
    };
    const auto way =
        explorer.search(differs, [&] { return explorer.visits().size() < mostPairs && !stop.stop_requested(); });
    if (!way) {
        return std::nullopt;
    }
    Inputs inputs;
    for (const System::Label& label : *way) {
        inputs.push_back(graph.stimulus(*label.move));
    }
    return inputs;
}

} // namespace pathfront::inline explore
