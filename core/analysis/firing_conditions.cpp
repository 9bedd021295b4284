#include "core/analysis/firing_conditions.h"
#include <algorithm>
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

} // namespace

std::vector<int> transitionsTriedBefore(const Machine& machine, int transition) {
    const std::vector<Transition>& transitions = machine.model().transitions;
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
        if (!bounds.excludes(machine.boundsOf(transition)) &&
            (rivals.empty() || !bounds.implies(machine.boundsOf(rivals.back())))) {
            rivals.push_back(other);
        }
    }
    std::ranges::reverse(rivals);
    return rivals;
}

std::vector<Expr> conditionsToBeTried(const Machine& machine, int transition) {
    return failuresOf(machine, transitionsTriedBefore(machine, transition));
}

std::vector<Expr> conditionsBesideGuard(const Machine& machine, int transition) {
    return failuresOf(machine, rivalsOf(machine, transition));
}

Expr guardOf(const Transition& transition) {
    return transition.guard ? *transition.guard : formulas::truth(true);
}

} // namespace pathfront::inline analysis
