#include "core/generate/fronts/targets.h"

#include "core/analysis/effects.h"
#include "core/generate/faults/hazards.h"
#include "core/generate/goal_tracking.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <set>

namespace pathfront::inline generate {
namespace {

void addStatesTestedBy(const Model& model, const Expr& condition, std::set<int>& states) {
    forEachNode(condition, [&](const Expr& node) {
        if (node.role == Expr::Role::Active) {
            states.insert(node.index);
        } else if (node.kind == Expr::Kind::Call) {
            addStatesTestedBy(model, model.functions[node.index].body, states);
        }
    });
}

void addMarkers(Model& model, const OwnGoal& goal, std::span<const GoalMoment> moments) {
    const Expr met = formulas::addHidden(model, goal.name + " has been met", basicType(Type::Kind::Bool));
    for (const auto& [state, condition] : moments) {
        // A goal does not hold where it has no value, and that is no fault of the model.
        std::vector parts{formulas::hasTruthValue(false, met)};
        for (Expr& hazard : hazardsOf(model, condition)) {
            parts.push_back(formulas::hasTruthValue(false, std::move(hazard)));
        }
        parts.push_back(condition);
        Transition marker{{goal.name, goal.id, goal.span, true},
                          state,
                          state,
                          kNoInput,
                          formulas::allOf(parts),
                          {formulas::assigning(met, formulas::truth(true))}};
        marker.stays = true;
        model.numberConditions(marker.guard.value());
        model.transitions.push_back(std::move(marker));
    }
}

} // namespace

int targetCount(const Model& model) {
    return model.declaredTransitions() + static_cast<int>(model.goals.size() + model.written().states.size());
}

const Element& elementOfTarget(const Model& model, int target) {
    const int own = target - model.declaredTransitions();
    if (own < 0) {
        return model.transitions[target];
    }
    if (own < std::ssize(model.goals)) {
        return model.goals[own];
    }
    return model.states[own - model.goals.size()];
}

OwnGoal goalOfTarget(const Model& model, int target) {
    const int own = target - model.declaredTransitions();
    const int state = own - static_cast<int>(model.goals.size());
    return state < 0 ? model.goals[own] : OwnGoal{model.states[state], std::nullopt, {{true, {state}}}};
}

std::vector<int> targetsNamed(const Model& model, std::string_view name) {
    std::vector<int> named;
    for (int target = 0; target < targetCount(model); ++target) {
        const bool isTransition = isTransitionTarget(model, target);
        if (isTransition ? model.transitions[target].name == name || model.transitions[target].declaredName() == name
                         : named.empty() && elementOfTarget(model, target).name == name) {
            named.push_back(target);
        }
    }
    return named;
}

MachineRef withMarkersFor(const MachineRef& machine, std::span<const int> targets) {
    std::vector<OwnGoal> goals;
    for (const int target : targets) {
        if (!isTransitionTarget(machine->model(), target)) {
            goals.push_back(goalOfTarget(machine->model(), target));
        }
    }
    if (goals.empty()) {
        return machine;
    }
    GoalTracking tracking = trackGoals(machine->model(), goals);
    for (std::size_t i = 0; i < goals.size(); ++i) {
        addMarkers(tracking.model, goals[i], tracking.moments[i]);
    }
    return std::make_shared<Machine>(std::move(tracking.model));
}

std::vector<ReachTarget> reachTargetsOf(const Model& marked, int target) {
    if (isTransitionTarget(marked, target)) {
        return {{ReachTarget::Kind::Transition, target}};
    }
    std::vector<ReachTarget> markers;
    const ElementId id = elementOfTarget(marked, target).id;
    for (int t = marked.declaredTransitions(); t < std::ssize(marked.transitions); ++t) {
        if (marked.transitions[t].id == id) {
            markers.push_back({ReachTarget::Kind::Transition, t});
        }
    }
    return markers;
}

std::optional<std::string> refuteTarget(const Model& marked, const Prover& prover, int target) {
    if (isTransitionTarget(marked, target)) {
        return prover.refute({ReachTarget::Kind::Transition, target});
    }
    const auto isRefuted = [&](ReachTarget marker) { return prover.refute(marker).has_value(); };
    return std::ranges::all_of(reachTargetsOf(marked, target), isRefuted)
               ? std::optional(whyNeverMet(marked, goalOfTarget(marked, target)))
               : std::nullopt;
}

std::vector<int> transitionsBehind(const Model& model, int target) {
    if (isTransitionTarget(model, target)) {
        return {target};
    }
    const Model& written = model.written();
    const OwnGoal goal = goalOfTarget(model, target);
    std::set<int> behind;
    std::set<int> states;
    for (const auto& [isState, indices] : goal.sequence) {
        (isState ? states : behind).insert(indices.begin(), indices.end());
    }
    std::vector<int> read;
    if (goal.condition) {
        addStatesTestedBy(written, *goal.condition, states);
        read = variablesReadBy(written, *goal.condition);
    }
    const std::vector<Effects> effects = declaredEffectsOf(model);
    for (int t = 0; t < std::ssize(written.transitions); ++t) {
        const Transition& transition = written.transitions[t];
        const std::vector<int> entered = transition.stays    ? std::vector<int>()
                                         : written.isChart() ? statesEnteredBy(written, transition)
                                                             : std::vector{transition.target};
        if (std::ranges::any_of(entered, [&](int state) { return states.contains(state); }) ||
            std::ranges::find_first_of(effects[t].writes, read) != effects[t].writes.end()) {
            behind.insert(t);
        }
    }
    return {behind.begin(), behind.end()};
}

} // namespace pathfront::inline generate
