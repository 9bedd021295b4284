#include "tests/app/verdicts/exhaustive.h"

#include "core/generate/mutants/lockstep.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/suites/coverage.h"
#include "tests/support/model_maker.h"

#include <deque>
#include <map>

namespace pathfront::testing {
namespace {

struct BeginningWatcher : WatchRecorder {
    void beforeFiring(Executor& /*executor*/, int transition) override { begun->insert(transition); }

    std::set<int>* begun = nullptr;
};

using ConfigurationKey = std::tuple<int, std::vector<Cell>, std::vector<std::string>>;

ConfigurationKey keyOf(const Configuration& configuration) {
    return {configuration.state(), configuration.variables.cells, configuration.variables.strings};
}

} // namespace

Inputs alphabetOf(const Machine& machine) {
    constexpr Cell kLongestWait = 6;
    constexpr Cell kMostTokens = 3;
    Inputs all = allStimuli(machine);
    std::erase_if(all, [&](const Stimulus& stimulus) {
        return stimulus.input == machine.model().wait ||
               std::ranges::any_of(machine.tokenArguments(stimulus.input),
                                   [&](int cell) { return stimulus.arguments.cells[cell] > kMostTokens; });
    });
    for (Cell ms = 1; machine.model().wait && ms <= kLongestWait; ++ms) {
        all.push_back({*machine.model().wait, {{ms}}});
    }
    return all;
}

Exploration explore(const GoalSet& goals) {
    constexpr std::size_t kMostConfigurations = 20'000;
    const Model& model = goals.machine()->model();
    Exploration result{.met = std::vector<bool>(goals.goals().size())};
    Executor executor(goals.machine());
    BeginningWatcher watcher;
    watcher.begun = &result.begun;
    std::map<ConfigurationKey, int> numbers;
    const auto arrive = [&](bool sound) -> std::optional<Exploration::Edge> {
        const std::vector<int> held = std::exchange(watcher.held, {});
        if (!sound) {
            if (std::ranges::count(result.faults, executor.fault()) == 0) {
                result.faults.push_back(executor.fault());
            }
            return std::nullopt;
        }
        std::vector<int> met;
        goals.collect(executor.fired(), held, met);
        std::ranges::for_each(met, [&](int goal) { result.met[goal] = true; });
        Configuration here;
        executor.save(here);
        const auto [known, isNew] = numbers.try_emplace(keyOf(here), static_cast<int>(numbers.size()));
        if (isNew) {
            result.configurations.push_back(here);
        }
        Exploration::Edge edge{.to = known->second};
        std::ranges::copy_if(executor.fired(), std::back_inserter(edge.fired),
                             [&](int t) { return !model.transitions[t].hidden; });
        return edge;
    };
    if (const auto start = arrive(executor.start(&watcher))) {
        result.firedAtStart = start->fired;
        for (std::size_t goal = 0; goal < result.met.size(); ++goal) {
            result.met[goal] = result.met[goal] || goals.goals()[goal].givenAtStart;
        }
    }
    const Inputs alphabet = alphabetOf(*goals.machine());
    for (std::size_t at = 0; at < result.configurations.size() && result.complete; ++at) {
        std::vector<Exploration::Edge>& edges = result.edges.emplace_back();
        for (const Stimulus& stimulus : alphabet) {
            if (goals.machine()->reaction(result.configurations[at].state(), stimulus.input) == nullptr) {
                continue;
            }
            executor.load(result.configurations[at]);
            const bool sound = executor.send(stimulus.input, stimulus.arguments, &watcher);
            if (sound && !executor.wasAllowed(stimulus.input, stimulus.arguments)) {
                watcher.held.clear();
            } else if (const auto edge = arrive(sound)) {
                edges.push_back(*edge);
            }
        }
        result.complete = result.configurations.size() <= kMostConfigurations;
    }
    return result;
}

bool Exploration::firesExactly(std::span<const int> path) const {
    std::set<std::pair<int, std::size_t>> seen;
    std::vector<std::pair<int, std::size_t>> pending;
    const auto take = [&](const Edge& edge, std::size_t done) {
        if (std::ranges::mismatch(edge.fired, path.subspan(done)).in1 == edge.fired.end() &&
            seen.emplace(edge.to, done + edge.fired.size()).second) {
            pending.emplace_back(edge.to, done + edge.fired.size());
        }
    };
    if (!configurations.empty()) {
        take({firedAtStart, 0}, 0);
    }
    while (!pending.empty()) {
        const auto [at, done] = pending.back();
        pending.pop_back();
        if (done == path.size()) {
            return true;
        }
        for (const Edge& edge : edges[at]) {
            take(edge, done);
        }
    }
    return false;
}

std::vector<bool> Exploration::canEnd(const Model& model) const {
    std::vector<bool> ends(configurations.size());
    const auto isEnd = [&](int state) { return model.states[state].final && model.states[state].parent == kNoState; };
    const auto leadsToAnEnd = [&](const Edge& edge) {
        return ends[edge.to] ||
               std::ranges::any_of(edge.fired, [&](int t) { return isEnd(model.transitions[t].written().target); });
    };
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t at = ends.size(); at-- > 0;) {
            if (!ends[at] && (isEnd(model.isChart() ? configurations[at].place[1] - 1 : configurations[at].state()) ||
                              std::ranges::any_of(edges[at], leadsToAnEnd))) {
                ends[at] = grew = true;
            }
        }
    }
    return ends;
}

GoalSet withInvariants(const MachineRef& real, InstrumentedModel lowering, std::vector<Invariant> kept) {
    lowering.model.invariants = std::move(kept);
    return {real, std::move(lowering)};
}

std::string exposedMutant(const MachineRef& machine, std::vector<Exposure> best) {
    constexpr std::int64_t kMostSteps = 30'000;
    const std::vector<Mutant> mutants = mutantsOf(machine->model());
    const MutantSchema schema(machine, mutants);
    Lockstep lockstep(schema);

    const Inputs alphabet = alphabetOf(*machine);
    std::set<std::vector<ConfigurationKey>> visited;
    std::deque<Lockstep::Position> pending{lockstep.origin()};
    for (; !pending.empty() && lockstep.evaluations() < kMostSteps; pending.pop_front()) {
        for (const Stimulus& stimulus : alphabet) {
            Lockstep::Position next = pending.front();
            if (const std::vector<Kill> catches = lockstep.run(next, {&stimulus, 1}, best); !catches.empty()) {
                return mutants[catches.front().mutant].name();
            }
            std::vector key{keyOf(next.model)};
            for (const auto& [mutant, place] : next.diverged) {
                key.push_back(keyOf(place.value_or(Configuration{{~mutant}})));
            }
            if (visited.insert(std::move(key)).second) {
                pending.push_back(std::move(next));
            }
        }
    }
    return {};
}

} // namespace pathfront::testing
