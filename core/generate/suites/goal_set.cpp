#include "core/generate/suites/goal_set.h"

#include "core/model/allowed_inputs.h"
#include "core/model/building.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/input_error.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline generate {

void InstrumentedModel::add(CoverGoal goal) {
    if (goals.size() == kMostGoals) {
        throw InputError(fmt::format("this criterion has more than {} goals on this model", kMostGoals));
    }
    goals.push_back(std::move(goal));
}

ReachTarget InstrumentedModel::watch(const Transition& transition, Expr condition) {
    condition = whileAllowed(model, stateTriedIn(transition), transition.input, std::move(condition));
    model.numberConditions(condition);
    model.watches.push_back({stateTriedIn(transition), transition.input, std::move(condition)});
    return {ReachTarget::Kind::Watch, static_cast<int>(model.watches.size()) - 1};
}

ReachTarget InstrumentedModel::watchOnArrival(int state, Expr condition) {
    // Watches are looked at only where there is a transition to try.
    Transition never{{.hidden = true}, state, state, kNoInput, formulas::truth(false)};
    if (statesWatchedOnArrival.insert(state).second) {
        model.numberConditions(*never.guard);
        model.transitions.push_back(never);
    }
    return watch(never, std::move(condition));
}

InstrumentedModel instrument(const Machine& machine, Criterion criterion) {
    if (const auto instrumentIt = descriptionOf(criterion).instrument) {
        return instrumentIt(machine);
    }
    throw std::invalid_argument("mutants are not goals of one machine");
}

GoalSet::GoalSet(const MachineRef& real, Criterion criterion) : GoalSet(real, instrument(*real, criterion)) {}

GoalSet::GoalSet(MachineRef real, InstrumentedModel instrumented)
    : real_(std::move(real)), machine_(std::make_shared<Machine>(std::move(instrumented.model))),
      goals_(std::move(instrumented.goals)), byTransition_(machine_->model().transitions.size()),
      byWatch_(machine_->model().watches.size()) {
    for (int goal = 0; goal < std::ssize(goals_); ++goal) {
        for (const ReachTarget reachTarget : goals_[goal].reachTargets) {
            (reachTarget.kind == ReachTarget::Kind::Transition ? byTransition_ : byWatch_)[reachTarget.index].push_back(
                goal);
        }
    }
}

void GoalSet::collect(std::span<const int> fired, std::span<const int> watches, std::vector<int>& goals) const {
    const auto known = std::ssize(goals);
    for (const int transition : fired) {
        std::ranges::copy(byTransition_[transition], std::back_inserter(goals));
    }
    for (const int watch : watches) {
        std::ranges::copy(byWatch_[watch], std::back_inserter(goals));
    }
    std::sort(goals.begin() + known, goals.end());
    goals.erase(std::unique(goals.begin() + known, goals.end()), goals.end());
}

} // namespace pathfront::inline generate
