#include "core/analysis/firing_conditions.h"

namespace pathfront::inline analysis {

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

std::vector<Expr> conditionsToBeTried(const Machine& machine, int transition) {
    std::vector<Expr> conditions;
    for (const int rival : transitionsTriedBefore(machine, transition)) {
        conditions.push_back(formulas::hasTruthValue(false, guardOf(machine.model().transitions[rival])));
    }
    return conditions;
}

Expr guardOf(const Transition& transition) {
    return transition.guard ? *transition.guard : formulas::truth(true);
}

} // namespace pathfront::inline analysis
