#include "core/generate/suites/criteria.h"

#include "core/analysis/solver/prover.h"
#include "core/generate/suites/test_tags.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/print/printer.h"

#include <algorithm>
#include <map>

namespace pathfront::inline generate {
namespace {

// Most pairings of a transition with a token or an arrival make no sense, and are not worth a verdict.
InstrumentedModel instrumentWithTimeAndTokens(const Machine& machine) {
    InstrumentedModel result = instrumentTransitions(machine.model());
    const auto transitions = std::ssize(result.goals);
    addTimeGoals(machine, result);
    addTimerGoals(machine, result);
    addHistoryGoals(machine, result);
    addTokenGoals(machine, result);
    addClockGoals(machine, result);
    if (result.model.watches.empty()) {
        return result;
    }
    const Prover prover(std::make_shared<Machine>(result.model));
    std::vector<Watch> kept;
    for (CoverGoal& goal : std::span(result.goals).subspan(transitions)) {
        std::erase_if(goal.reachTargets, [&](ReachTarget watch) { return prover.refute(watch).has_value(); });
        for (ReachTarget& watch : goal.reachTargets) {
            kept.push_back(std::move(result.model.watches[watch.index]));
            watch.index = static_cast<int>(kept.size()) - 1;
        }
    }
    std::erase_if(result.goals, [](const CoverGoal& goal) { return goal.reachTargets.empty(); });
    result.model.watches = std::move(kept);
    return result;
}

/// A goal for each tag that names an original transition, or for each of the other tags.
InstrumentedModel instrumentTags(const Machine& machine, bool origins) {
    const Model& model = machine.model();
    const auto isTagged = [](const auto& element) { return !element.tags.empty(); };
    const bool hasGoals = !origins && std::ranges::any_of(model.goals, isTagged);
    InstrumentedModel own = hasGoals ? instrument(machine, Criterion::Goals) : InstrumentedModel{model};
    InstrumentedModel states = hasGoals ? instrumentStates(Machine(own.model)) : instrumentStates(machine);
    InstrumentedModel result{std::move(own.model)};
    if (!origins && std::ranges::any_of(model.states, isTagged)) {
        result.model = std::move(states.model);
    }
    std::map<std::string, std::size_t> places;
    const auto addTaggedElements = [&](const auto& elements, const std::vector<CoverGoal>& own) {
        for (std::size_t i = 0; i < elements.size(); ++i) {
            for (const std::string& tag : elements[i].tags) {
                if (tag.starts_with(kOriginPrefix) != origins) {
                    continue;
                }
                const auto [place, isNew] = places.try_emplace(tag, result.goals.size());
                if (isNew) {
                    result.add({origins ? tag.substr(kOriginPrefix.size()) : tag, elements[i].id});
                }
                CoverGoal& goal = result.goals[place->second];
                std::ranges::copy(own[i].reachTargets, std::back_inserter(goal.reachTargets));
                goal.givenAtStart = goal.givenAtStart || own[i].givenAtStart;
            }
        }
    };
    if (!origins) {
        addTaggedElements(model.written().states, states.goals);
    }
    addTaggedElements(model.written().transitions, instrumentTransitions(model).goals);
    if (hasGoals) {
        addTaggedElements(model.goals, own.goals);
    }
    return result;
}

// Each state is split by the transition that entered it, so a pair becomes one transition. Distances, value ranges and
// the postman's tour are then as exact for pairs as for transitions.
InstrumentedModel instrumentPairs(const Machine& machine) {
    const Model& model = machine.model();
    if (model.isChart()) {
        return instrumentChartPairs(machine);
    }
    InstrumentedModel result{model};
    Model& split = result.model;
    split.states.clear();
    split.transitions.clear();
    split.conditions = 0;
    const auto addState = [&](int state, const Transition* entry) {
        const int source = static_cast<int>(split.states.size());
        split.states.push_back(model.states[state]);
        // Reasons name the copies, and what is proved of one need not hold for the original.
        const std::string suffix = entry != nullptr ? " after " + entry->name : " at the start";
        split.states.back().name += suffix;
        for (const int next : machine.leaving(state)) {
            if (entry != nullptr && !model.transitions[next].hidden) {
                result.add({printName(entry->name) + " then " + printName(model.transitions[next].name),
                            model.transitions[next].id,
                            {{ReachTarget::Kind::Transition, static_cast<int>(split.transitions.size())}}});
            }
            Transition& copy = split.transitions.emplace_back(model.transitions[next]);
            copy.name += suffix;
            copy.source = source;
            copy.target = copy.hidden ? source : next;
            if (copy.guard) {
                split.numberConditions(*copy.guard);
            }
        }
        return source;
    };
    for (const Transition& entry : model.written().transitions) {
        addState(entry.target, &entry);
    }
    split.initial = addState(model.initial, nullptr);
    return result;
}

} // namespace

InstrumentedModel instrumentStates(const Machine& machine) {
    const Model& model = machine.model();
    InstrumentedModel result{model};
    if (model.isChart()) {
        for (int s = 0; s < std::ssize(model.written().states); ++s) {
            const State& state = model.states[s];
            result.add({state.name,
                        state.id,
                        {result.watchBetweenRounds(activeTest(model, s))},
                        false,
                        printName(state.name) + " cannot be reached"});
        }
        return result;
    }
    for (const State& state : model.states) {
        result.add({state.name, state.id});
    }
    for (int t = 0; t < model.declaredTransitions(); ++t) {
        result.goals[model.transitions[t].target].reachTargets.push_back({ReachTarget::Kind::Transition, t});
    }
    result.goals[model.initial].givenAtStart = true;
    return result;
}

InstrumentedModel instrumentTransitions(const Model& model) {
    InstrumentedModel result{model};
    for (int t = 0; t < model.declaredTransitions(); ++t) {
        result.add({model.transitions[t].name, model.transitions[t].id, {{ReachTarget::Kind::Transition, t}}});
    }
    return result;
}

template <>
CriterionDescription describeCriterion<Criterion::Default>() {
    return {"default", QT_TRANSLATE_NOOP("Criterion", "Most faults"),
            QT_TRANSLATE_NOOP("Criterion", "Tries every transition, boundary, branch and value, and makes an output "
                                           "show each small mistake that a programmer might make"),
            nullptr};
}

template <>
CriterionDescription describeCriterion<Criterion::Transitions>() {
    return {"transitions", QT_TRANSLATE_NOOP("Criterion", "Transitions"),
            QT_TRANSLATE_NOOP("Criterion", "Every transition fires, in the fewest inputs"),
            instrumentWithTimeAndTokens};
}

template <>
CriterionDescription describeCriterion<Criterion::States>() {
    return {"states", QT_TRANSLATE_NOOP("Criterion", "States"),
            QT_TRANSLATE_NOOP("Criterion", "Every state is entered"), [](const Machine& machine) {
                InstrumentedModel result = instrumentStates(machine);
                auto state = machine.model().states.begin();
                std::vector<CoverGoal> all = std::exchange(result.goals, {});
                std::ranges::copy_if(all, std::back_inserter(result.goals),
                                     [&](const CoverGoal& /*goal*/) { return state++->kind != State::Kind::Region; });
                return result;
            }};
}

template <>
CriterionDescription describeCriterion<Criterion::Pairs>() {
    return {"pairs", QT_TRANSLATE_NOOP("Criterion", "Transition pairs"),
            QT_TRANSLATE_NOOP("Criterion", "Every transition is followed by each one that can come next"),
            instrumentPairs};
}

template <>
CriterionDescription describeCriterion<Criterion::Requirements>() {
    return {"requirements", QT_TRANSLATE_NOOP("Criterion", "Requirements"),
            QT_TRANSLATE_NOOP("Criterion", "For every requirement tag, something that bears it is reached"),
            [](const Machine& machine) { return instrumentTags(machine, false); }};
}

template <>
CriterionDescription describeCriterion<Criterion::Origins>() {
    return {"origins", QT_TRANSLATE_NOOP("Criterion", "Original transitions"),
            QT_TRANSLATE_NOOP("Criterion", "Every transition of an imported statechart fires, in any of its copies"),
            [](const Machine& machine) { return instrumentTags(machine, true); }};
}

template <>
CriterionDescription describeCriterion<Criterion::Mutants>() {
    return {"mutants", QT_TRANSLATE_NOOP("Criterion", "Mutants"),
            QT_TRANSLATE_NOOP("Criterion", "Each small mistake that a programmer might make fails a test"), nullptr};
}

} // namespace pathfront::inline generate
