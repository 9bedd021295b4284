#include "core/generate/suites/endings.h"

#include "core/analysis/budgets.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/criteria.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

InstrumentedModel instrumentArrival(const Machine& machine, int state) {
    InstrumentedModel states = instrumentStates(machine);
    states.goals = {states.goals[state]};
    return states;
}

} // namespace

TestEnder::TestEnder(const MachineRef& machine, int state, int maxLength)
    : machine_(machine), state_(state), maxLength_(maxLength), arrival_(machine, instrumentArrival(*machine, state)),
      rules_(std::make_shared<MoveRules>(arrival_.machine())), graph_(std::make_unique<MoveGraph>(rules_)),
      reachTargets_(arrival_.machine()->model(), {}), chainer_(*arrival_.machine(), {}), executor_(machine) {
    std::ranges::for_each(arrival_.goals().front().reachTargets, [this](ReachTarget each) { reachTargets_.add(each); });
    distances_ = reachTargets_.distances();
}

bool TestEnder::endsThere(const Inputs& test) {
    const bool runs = executor_.start() && std::ranges::all_of(test, [this](const Stimulus& stimulus) {
                          return executor_.send(stimulus.input, stimulus.arguments);
                      });
    Locations place;
    executor_.savePlace(place);
    return runs && std::ranges::binary_search(machine_->activeStates(place), state_);
}

std::optional<Inputs> TestEnder::ended(Inputs test) {
    if (endsThere(test) || graph_->start() == nullptr) {
        return graph_->start() == nullptr ? std::nullopt : std::optional(std::move(test));
    }
    if (graph_->bytes() > budgets::kBytesOfTour) {
        graph_ = std::make_unique<MoveGraph>(rules_);
    }
    const auto withEnding = [&](const Path& path) {
        Inputs whole = test;
        std::ranges::move(arrival_.toReal(graph_->stimuli(path.moves)), std::back_inserter(whole));
        return whole;
    };
    // The machine may only pass through the state.
    const auto accepts = [&](const Path& path) { return endsThere(withEnding(path)); };
    const PathQuery query{.from = graph_->after(graph_->start()->to, arrival_.toCopy(test)),
                          .taken = static_cast<int>(test.size()),
                          .restartCost = std::nullopt,
                          .maxLength = maxLength_,
                          .budget = budgets::kMovesOfTourLeg + 20 * std::ssize(machine_->model().transitions),
                          .accepts = accepts};
    PathResult found = findPath(*graph_, reachTargets_, query);
    if (!found.path && !found.exhausted) {
        found = chainer_.find(*graph_, reachTargets_, query);
    }
    return found.path && !found.path->restarts && accepts(*found.path) ? std::optional(withEnding(*found.path))
                                                                       : std::nullopt;
}

bool TestEnder::end(Inputs& test) {
    std::optional<Inputs> best = ended(test);
    // The longest start that has an ending, by halving.
    for (std::ptrdiff_t low = 0, high = best ? 0 : std::ssize(test); low < high;) {
        const std::ptrdiff_t middle = (low + high) / 2;
        if (std::optional<Inputs> shorter = ended({test.begin(), test.begin() + middle})) {
            best = middle > 0 ? std::move(shorter) : std::nullopt;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (best) {
        test = std::move(*best);
    }
    return best.has_value();
}

Goal TestEnder::verdictOn(const GoalSet& goals, int index) const {
    const CoverGoal& goal = goals.goals()[index];
    const Model& model = goals.machine()->model();
    const std::string name = printName(machine_->model().states[state_].name);
    const auto isDeadEnd = [&](ReachTarget reachTarget) {
        const int state = reachTarget.kind == ReachTarget::Kind::Transition
                              ? model.transitions[reachTarget.index].target
                              : model.watches[reachTarget.index].state;
        return state != state_ && distances_[state] == ReachTargetSet::kOutOfReach;
    };
    if (model.states.size() == distances_.size() &&
        model.states[state_].name == machine_->model().states[state_].name && !goal.givenAtStart &&
        std::ranges::all_of(goal.reachTargets, isDeadEnd)) {
        return {goal.name, GoalStatus::Infeasible, "no way leads on from there to " + name};
    }
    return {goal.name, GoalStatus::Unknown, "tests meet it, but none was found that goes on to " + name};
}

std::optional<Inputs> TestEnder::testFor(const GoalSet& goals, int goal, const std::stop_token& stop) {
    constexpr int kMostWays = 16;
    MoveGraph graph(std::make_shared<MoveRules>(goals.machine()), stop);
    ReachTargetSet reachTargets(goals.machine()->model(), {});
    std::ranges::for_each(goals.goals()[goal].reachTargets, [&](ReachTarget each) { reachTargets.add(each); });
    std::optional<Inputs> test;
    int ways = 0;
    findPath(graph, reachTargets,
             {.maxLength = maxLength_,
              .budget = budgets::kMovesToMutant,
              .accepts =
                  [&](const Path& path) {
                      test = ended(goals.toReal(graph.stimuli(path.moves)));
                      return test || ++ways == kMostWays;
                  }},
             stop);
    return test;
}

} // namespace pathfront::inline generate
