#include "core/generate/suites/distinguishing_suffix.h"

#include "core/model/placeholders.h"
#include "core/search/random.h"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace pathfront::inline generate {

DistinguishingSuffixFinder::DistinguishingSuffixFinder(const std::shared_ptr<const MoveRules>& rules,
                                                       const std::stop_token& stop)
    : graph(rules, stop), machines(rules->machine()), machine_(*rules->machine()), stop_(stop) {}

MoveGraph::NodeId DistinguishingSuffixFinder::after(NodeId node, const Stimulus& stimulus) {
    const MoveGraph::Move* move = graph.follow(node, stimulus);
    return move != nullptr ? move->to : node;
}

bool DistinguishingSuffixFinder::carriesToken(const Stimulus& stimulus) const {
    return std::ranges::any_of(machine_.tokenArguments(stimulus.input),
                               [&](int cell) { return stimulus.arguments.cells[cell] > kNeverIssued; });
}

/// The inputs that either machine would react to. Those whose transition does more than stay come first, and within
/// each kind those that carry a token.
Inputs DistinguishingSuffixFinder::candidates(NodeId right, NodeId wrong) {
    std::vector<std::pair<int, Stimulus>> ranked;
    for (const NodeId node : {right, wrong}) {
        for (const MoveGraph::Move& move : graph.moves(node)) {
            Stimulus stimulus = graph.stimulus(move);
            const bool stays = move.fired.empty() || machine_.model().transitions[move.fired.front()].stays;
            if (move.input != machine_.model().wait) {
                ranked.emplace_back((stays ? 2 : 0) + (carriesToken(stimulus) ? 0 : 1), std::move(stimulus));
            }
        }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
    Inputs all;
    for (const auto& [rank, stimulus] : ranked) {
        if (std::ranges::find(all, stimulus) == all.end()) {
            all.push_back(stimulus);
        }
    }
    work += std::ssize(ranked);
    return all;
}

/// Whether the last input left all that the model declares as it was, and the time running.
bool DistinguishingSuffixFinder::changedNothing(const Configuration& before) const {
    const Model& model = machine_.model();
    const Configuration now = machines.place().right;
    for (int v = 0; v < std::ssize(model.variables); ++v) {
        const Variable& variable = model.variables[v];
        const auto cellsIn = [&](const Configuration& c) {
            return std::span(c.variables.cells).subspan(variable.offset, variable.type->cells);
        };
        if ((!variable.hidden || v == model.timeInState) && !std::ranges::equal(cellsIn(before), cellsIn(now))) {
            return false;
        }
    }
    return now.state == before.state && now.variables.strings == before.variables.strings;
}

// Models are often silent on what they ignore, so such an input is sent only with a token, or as a last resort.
Inputs DistinguishingSuffixFinder::suffixOf(NodeId right, NodeId wrong, bool shown, std::size_t mostProbes) {
    constexpr int kMostOfOneInput = 2;
    const MachinePair::Configurations fork = machines.place();
    Inputs probes;
    std::optional<Stimulus> last;
    Inputs ignored;
    for (const Stimulus& stimulus : candidates(right, wrong)) {
        machines.moveTo(fork);
        const MachinePair::Response response = machines.send(stimulus);
        if (!response.differs) {
            continue;
        }
        if (response.ignored && !carriesToken(stimulus)) {
            ignored = {stimulus};
        } else if (!changedNothing(fork.right)) {
            last = last.value_or(stimulus);
        } else if (probes.size() < mostProbes &&
                   std::ranges::count(probes, stimulus.input, &Stimulus::input) < kMostOfOneInput) {
            probes.push_back(stimulus);
        }
    }
    if (last) {
        probes.push_back(*last);
    }
    if (probes.empty() && !shown) {
        probes = longerSuffix(right, fork);
    }
    return probes.empty() && !shown ? ignored : probes;
}

/// Breadth first.
Inputs DistinguishingSuffixFinder::longerSuffix(NodeId here, const MachinePair::Configurations& fork) {
    constexpr std::size_t kMostPlaces = 200;

    struct Visit {
        NodeId node;
        MachinePair::Configurations place;
        Inputs inputs;
    };

    std::deque<Visit> pending{{here, fork, {}}};
    std::unordered_set<std::uint64_t> seen;
    for (; !pending.empty() && seen.size() < kMostPlaces && !stop_.stop_requested(); pending.pop_front()) {
        for (const MoveGraph::Move& move : graph.moves(pending.front().node)) {
            ++work;
            Inputs inputs = pending.front().inputs;
            machines.moveTo(pending.front().place);
            const MachinePair::Response response = machines.send(inputs.emplace_back(graph.stimulus(move)));
            if (response.differs) {
                return inputs;
            }
            const MachinePair::Configurations place = machines.place();
            if (response.sound && place.right != place.wrong &&
                seen.insert(Random::derive(place.right.hash(), place.wrong.hash())).second) {
                pending.push_back({move.to, place, std::move(inputs)});
            }
        }
    }
    return {};
}

} // namespace pathfront::inline generate
