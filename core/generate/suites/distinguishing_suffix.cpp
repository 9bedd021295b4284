#include "core/generate/suites/distinguishing_suffix.h"

#include "core/analysis/budgets.h"
#include "core/analysis/timing.h"
#include "core/model/margin.h"
#include "core/model/placeholders.h"

#include <algorithm>

namespace pathfront::inline generate {

Cell clockErrorAt(const Model& model, CoverGoal::Moment moment) {
    const bool isBefore = moment == CoverGoal::Moment::BeforeDeadline || moment == CoverGoal::Moment::BeforeChange;
    return std::max<Cell>(2 * marginOf(model), 1) * (isBefore ? 1 : -1);
}

Product::Response divergeAtDeadline(Product& machines, const Configuration& before, const Stimulus& stimulus,
                                    CoverGoal::Moment moment) {
    const Model& model = machines.machine().model();
    const Cell error = clockErrorAt(model, moment);
    Configuration wrong = before;
    Inputs instead{stimulus};
    if (moment == CoverGoal::Moment::BeforeDeadline) {
        instead.push_back(waitOf(model, error));
    } else if (moment != CoverGoal::Moment::OnDeadline) {
        wrong.variables.cells[model.variables[model.now.value()].offset] += error;
    } else if (stimulus.input == model.wait) {
        instead.front().arguments.cells.front() = std::max<Cell>(stimulus.arguments.cells.front() + error, 0);
    } else {
        return {};
    }
    machines.load({before, wrong});
    return machines.send(stimulus, instead);
}

bool areToldApart(Product& machines, Product::Response last, std::span<const Stimulus> inputs) {
    constexpr std::size_t kLongestSuffix = 31;
    for (std::size_t next = 0; last.faultless && !last.differs && next < std::min(inputs.size(), kLongestSuffix);
         ++next) {
        last = machines.send(inputs[next]);
    }
    return last.differs;
}

DistinguishingSuffixFinder::DistinguishingSuffixFinder(const std::shared_ptr<const MoveRules>& rules,
                                                       const std::stop_token& stop)
    : graph(rules, stop), machines(rules->machine(), rules->machine()), machine_(*rules->machine()), stop_(stop) {}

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
    candidatesSeen_ += std::ssize(ranked);
    return all;
}

/// Whether the last input left all that the model declares as it was, and the time running.
bool DistinguishingSuffixFinder::changedNothing(const Configuration& before) const {
    const Model& model = machine_.model();
    const Configuration now = machines.save().right;
    for (int v = 0; v < std::ssize(model.variables); ++v) {
        const Variable& variable = model.variables[v];
        const auto cellsIn = [&](const Configuration& c) {
            return std::span(c.variables.cells).subspan(variable.offset, variable.type->cells);
        };
        if ((!variable.hidden || v == model.timeInState || ((model.isChart() || model.now) && keepsTime(model, v))) &&
            !std::ranges::equal(cellsIn(before), cellsIn(now))) {
            return false;
        }
    }
    return now.place == before.place && now.variables.strings == before.variables.strings;
}

// Models are often silent on what they ignore, so such an input is sent only with a token, or as a last resort.
Inputs DistinguishingSuffixFinder::suffixOf(NodeId right, NodeId wrong, bool shown, std::size_t mostProbes) {
    constexpr int kMostOfOneInput = 2;
    const Product::Configurations fork = machines.save();
    Inputs probes;
    std::optional<Stimulus> last;
    Inputs ignored;
    for (const Stimulus& stimulus : candidates(right, wrong)) {
        machines.load(fork);
        const Product::Response response = machines.send(stimulus);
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
        machines.load(fork);
        probes = machines.distinguish(graph, right, budgets::kPairsForSuffix, stop_).value_or(Inputs());
    }
    return probes.empty() && !shown ? ignored : probes;
}

} // namespace pathfront::inline generate
