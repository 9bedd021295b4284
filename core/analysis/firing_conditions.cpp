#include "core/analysis/firing_conditions.h"

#include "core/model/chart/hierarchy.h"
#include <algorithm>
#include <map>
#include <ranges>

namespace pathfront::inline analysis {
namespace {

std::vector<Expr> failuresOf(const Machine& machine, const std::vector<int>& transitions) {
    std::vector<Expr> conditions;
    conditions.reserve(transitions.size());
    for (const int transition : transitions) {
        conditions.push_back(formulas::hasTruthValue(false, guardOf(machine.model().transitions[transition])));
    }
    return conditions;
}

/// Of those that may fire together with a stand-in's transition: the ones that are tried earlier, and leave its source
/// or a state inside it, or conflict with it.
std::vector<int> rivalsOfStandIn(const Machine& machine, const Transition& standIn) {
    const Model& model = machine.model();
    const Transition& own = standIn.written();
    std::vector<int> rivals;
    for (const int t : machine.leaving(model.transitions[standIn.standsFor].source)) {
        const Transition& other = model.transitions[t].written();
        if (t < standIn.standsFor && machine.asTried(t) != t && mayBeActiveTogether(model, other.source, own.source) &&
            (isWithin(model, other.source, own.source) || haveNestedDomains(model.written(), other, own))) {
            rivals.push_back(machine.asTried(t));
        }
    }
    return rivals;
}

/// That each active state inside one has an enabled transition, among some that are listed by source.
std::optional<Expr> isServed(const Machine& machine, int state, const std::multimap<int, int>& transitions) {
    const Model& model = machine.model();
    std::vector<Expr> inner;
    for (const int child : model.states[state].children) {
        if (std::optional<Expr> served = isServed(machine, child, transitions)) {
            inner.push_back(std::move(*served));
        }
    }
    std::vector<Expr> ways;
    if (!hasRegions(model, state)) {
        ways = std::move(inner);
    } else if (inner.size() == model.states[state].children.size()) {
        ways = {formulas::allOf(inner)};
    }
    for (auto [own, end] = transitions.equal_range(state); own != end; ++own) {
        ways.push_back(guardOf(model.transitions[own->second]));
    }
    return ways.empty() ? std::nullopt : std::optional(formulas::anyOf(ways));
}

/// That no earlier transition takes its turn in every active state inside its source.
std::vector<Expr> conditionsToBeSelected(const Machine& machine, const Transition& standIn) {
    std::multimap<int, int> bySource;
    for (const int rival : rivalsOfStandIn(machine, standIn)) {
        bySource.emplace(machine.model().transitions[rival].source, rival);
    }
    const std::optional<Expr> served = isServed(machine, standIn.source, bySource);
    return served ? std::vector{formulas::hasTruthValue(false, *served)} : std::vector<Expr>();
}

Expr isSelected(const Machine& machine, int standIn) {
    std::vector<Expr> conditions = conditionsToBeSelected(machine, machine.model().transitions[standIn]);
    conditions.push_back(guardOf(machine.model().transitions[standIn]));
    return formulas::allOf(conditions);
}

/// Its rivals in other regions that would exit a state that it exits.
std::vector<int> conflictsOf(const Machine& machine, const Transition& standIn) {
    const Model& model = machine.model();
    std::vector<int> rivals = rivalsOfStandIn(machine, standIn);
    std::erase_if(rivals, [&](int rival) {
        const Transition& other = model.transitions[rival].written();
        return model.states[other.source].place == model.states[standIn.source].place ||
               !haveNestedDomains(model, other, standIn.written());
    });
    return rivals;
}

// A selected rival keeps it from firing, unless that rival is itself kept by a third that leaves this one alone. The
// third lies inside the rival's domain, and so does whatever may keep it in turn, so two levels are exact.
std::vector<Expr> conditionsOfStandIn(const Machine& machine, const Transition& standIn) {
    std::vector<Expr> conditions = conditionsToBeSelected(machine, standIn);
    const std::vector<int> rivals = conflictsOf(machine, standIn);
    for (const int rival : rivals) {
        std::vector<Expr> excuses{formulas::hasTruthValue(false, isSelected(machine, rival))};
        for (const int third : conflictsOf(machine, machine.model().transitions[rival])) {
            if (!std::ranges::binary_search(rivals, third)) {
                excuses.push_back(isSelected(machine, third));
            }
        }
        conditions.push_back(formulas::anyOf(excuses));
    }
    return conditions;
}

} // namespace

std::vector<int> transitionsTriedBefore(const Machine& machine, int transition) {
    const std::vector<Transition>& transitions = machine.model().transitions;
    if (const Transition& tried = transitions[machine.asTried(transition)]; tried.isStandIn) {
        return rivalsOfStandIn(machine, tried);
    }
    std::vector<int> rivals;
    for (const int other : machine.leaving(transitions[transition].source)) {
        if (other < transition && transitions[other].input == transitions[transition].input) {
            rivals.push_back(other);
        }
    }
    return rivals;
}

std::vector<int> rivalsOf(const Machine& machine, int transition) {
    const std::vector<int> earlier = transitionsTriedBefore(machine, transition);
    std::vector<int> rivals;
    for (const int other : std::views::reverse(earlier)) {
        const GuardBounds& bounds = machine.boundsOf(other);
        if (!bounds.excludes(machine.boundsOf(machine.asTried(transition))) &&
            (rivals.empty() || !bounds.implies(machine.boundsOf(rivals.back())))) {
            rivals.push_back(other);
        }
    }
    std::ranges::reverse(rivals);
    return rivals;
}

std::vector<Expr> conditionsToBeTried(const Machine& machine, int transition) {
    const Transition& tried = machine.model().transitions[machine.asTried(transition)];
    return tried.isStandIn ? conditionsOfStandIn(machine, tried)
                           : failuresOf(machine, transitionsTriedBefore(machine, transition));
}

std::vector<Expr> conditionsBesideGuard(const Machine& machine, int transition) {
    const Transition& tried = machine.model().transitions[machine.asTried(transition)];
    return tried.isStandIn ? conditionsOfStandIn(machine, tried) : failuresOf(machine, rivalsOf(machine, transition));
}

Expr firingCondition(const Machine& machine, int transition) {
    std::vector<Expr> conditions = conditionsBesideGuard(machine, transition);
    conditions.push_back(guardOf(machine.model().transitions[machine.asTried(transition)]));
    return formulas::allOf(conditions);
}

Expr guardOf(const Transition& transition) {
    return transition.guard ? *transition.guard : formulas::truth(true);
}

} // namespace pathfront::inline analysis
