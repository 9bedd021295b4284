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

bool haveNestedDomains(const Model& written, const Transition& a, const Transition& b) {
    return !a.stays && !b.stays &&
           (isWithin(written, domainOf(written, a), domainOf(written, b)) ||
            isWithin(written, domainOf(written, b), domainOf(written, a)));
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

/// A rival that conflicts with it is taken to fire if it is selected.
std::vector<Expr> conditionsOfStandIn(const Machine& machine, const Transition& standIn, bool withConflicts) {
    const Model& model = machine.model();
    std::multimap<int, int> bySource;
    std::vector<Expr> conditions;
    for (const int rival : rivalsOfStandIn(machine, standIn)) {
        const Transition& other = model.transitions[rival];
        bySource.emplace(other.source, rival);
        if (withConflicts && model.states[other.source].place != model.states[standIn.source].place &&
            haveNestedDomains(model.written(), other.written(), standIn.written())) {
            std::vector<Expr> selected = conditionsOfStandIn(machine, other, false);
            selected.push_back(guardOf(other));
            conditions.push_back(formulas::hasTruthValue(false, formulas::allOf(selected)));
        }
    }
    if (std::optional<Expr> served = isServed(machine, standIn.source, bySource)) {
        conditions.insert(conditions.begin(), formulas::hasTruthValue(false, std::move(*served)));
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
    return tried.isStandIn ? conditionsOfStandIn(machine, tried, true)
                           : failuresOf(machine, transitionsTriedBefore(machine, transition));
}

std::vector<Expr> conditionsBesideGuard(const Machine& machine, int transition) {
    const Transition& tried = machine.model().transitions[machine.asTried(transition)];
    return tried.isStandIn ? conditionsOfStandIn(machine, tried, true)
                           : failuresOf(machine, rivalsOf(machine, transition));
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
