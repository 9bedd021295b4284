#include "core/model/chart/hierarchy.h"

#include "core/model/building.h"
#include "core/model/print/printer.h"

#include <algorithm>
#include <numeric>

namespace pathfront::inline model {
namespace {

void addEnteredInside(const Model& model, int state, std::span<const Target> targets, bool restores,
                      std::vector<int>& entered);

void addEntered(const Model& model, int state, std::span<const Target> targets, bool restores,
                std::vector<int>& entered) {
    entered.push_back(state);
    addEnteredInside(model, state, targets, restores, entered);
}

void addRestored(const Model& model, const Target& history, std::vector<int>& entered) {
    for (const int child : model.states[history.state].children) {
        addEntered(model, child, {}, true, entered);
    }
    for (int state = history.state + 1; history.history == History::Deep && state < model.states[history.state].end;
         ++state) {
        entered.push_back(state);
    }
}

void addEnteredInside(const Model& model, int state, std::span<const Target> targets, bool restores,
                      std::vector<int>& entered) {
    if (const auto own = std::ranges::find(targets, state, &Target::state);
        own != targets.end() && own->history != History::None) {
        const std::vector otherwise(own->otherwise == kNoState ? 0 : 1, Target{own->otherwise});
        addEnteredInside(model, state, otherwise, restores, entered);
        if (restores) {
            addRestored(model, *own, entered);
        }
    } else if (hasRegions(model, state)) {
        for (const int region : model.states[state].children) {
            addEntered(model, region, targets, restores, entered);
        }
    } else if (const int child = childToEnter(model, state, targets); child != kNoState) {
        addEntered(model, child, targets, restores, entered);
    }
}

std::vector<int> statesBetween(int first, int end) {
    std::vector<int> states(end - first);
    std::iota(states.begin(), states.end(), first);
    return states;
}

} // namespace

bool isWithin(const Model& model, int state, int outer) {
    return outer == kNoState || (state >= outer && state < model.states[outer].end);
}

bool hasRegions(const Model& model, int state) {
    return state != kNoState && !model.states[state].children.empty() &&
           model.states[model.states[state].children.front()].kind == State::Kind::Region;
}

int regionOf(const Model& model, int state) {
    while (state != kNoState && model.states[state].kind != State::Kind::Region) {
        state = model.states[state].parent;
    }
    return state;
}

int childToward(const Model& model, int outer, int state) {
    while (model.states[state].parent != outer) {
        state = model.states[state].parent;
    }
    return state;
}

int commonAncestor(const Model& model, int a, int b) {
    while (!isWithin(model, b, a)) {
        a = model.states[a].parent;
    }
    return a;
}

bool areOrthogonal(const Model& model, int a, int b) {
    const int common = commonAncestor(model, a, b);
    return common != a && common != b && hasRegions(model, common);
}

bool mayBeActiveTogether(const Model& model, int a, int b) {
    const int common = commonAncestor(model, a, b);
    return common == a || common == b || hasRegions(model, common);
}

std::vector<int> leavesWithin(const Model& model, int state) {
    std::vector<int> leaves = state == kNoState ? statesBetween(0, static_cast<int>(model.states.size()))
                                                : statesBetween(state, model.states[state].end);
    std::erase_if(leaves, [&](int each) { return !model.states[each].children.empty(); });
    return leaves;
}

bool isTriedBefore(const Model& model, int a, int b) {
    return std::pair(model.states[a].end, -a) < std::pair(model.states[b].end, -b);
}

std::vector<Target> targetsOf(const Transition& transition) {
    return transition.stays || !transition.targets.empty() ? transition.targets
                                                           : std::vector{Target{transition.target}};
}

int domainOf(const Model& model, const Transition& transition) {
    int domain = transition.isLocal ? transition.source : model.states[transition.source].parent;
    for (const Target& target : targetsOf(transition)) {
        // A history lies inside its state.
        domain = commonAncestor(model, domain,
                                target.history == History::None ? model.states[target.state].parent : target.state);
    }
    while (hasRegions(model, domain)) {
        domain = model.states[domain].parent;
    }
    return domain;
}

bool haveNestedDomains(const Model& model, const Transition& a, const Transition& b) {
    return !a.stays && !b.stays &&
           (isWithin(model, domainOf(model, a), domainOf(model, b)) ||
            isWithin(model, domainOf(model, b), domainOf(model, a)));
}

std::vector<int> statesExitedBy(const Model& model, const Transition& transition) {
    if (transition.stays) {
        return {};
    }
    const int source = transition.source;
    const int domain = domainOf(model, transition);
    const int outermost = domain == source ? source : childToward(model, domain, source);
    std::vector<int> exited = statesBetween(outermost, model.states[outermost].end);
    std::erase_if(exited, [&](int state) { return state == domain || !mayBeActiveTogether(model, state, source); });
    return exited;
}

std::vector<int> statesEnteredBy(const Model& model, const Transition& transition, bool restores) {
    std::vector<int> entered;
    if (!transition.stays) {
        addEnteredInside(model, domainOf(model, transition), targetsOf(transition), restores, entered);
    }
    std::ranges::sort(entered);
    entered.erase(std::ranges::unique(entered).begin(), entered.end());
    return entered;
}

std::vector<int> statesEnteredAtStart(const Model& model) {
    std::vector<int> entered;
    addEnteredInside(model, kNoState, {}, false, entered);
    return entered;
}

std::vector<int> statesActiveAfter(const Model& model, const Transition& transition, std::vector<int> before) {
    const int domain = transition.stays ? kNoState : domainOf(model, transition);
    std::erase_if(before, [&](int state) {
        return !mayBeActiveTogether(model, state, transition.source) ||
               (!transition.stays && state != domain && isWithin(model, state, domain));
    });
    std::vector<int> after;
    std::ranges::set_union(before, statesEnteredBy(model, transition), std::back_inserter(after));
    return after;
}

int childToEnter(const Model& model, int state, std::span<const Target> targets) {
    for (const Target& target : targets) {
        if (target.state != state && isWithin(model, target.state, state)) {
            return childToward(model, state, target.state);
        }
    }
    return state == kNoState ? model.initial : model.states[state].initial;
}

Expr activeTest(const Model& model, int state) {
    using formulas::binary;
    const State& tested = model.states[state];
    const Expr place = formulas::variable(model, tested.place);
    const Expr first = formulas::intLiteral(state + 1);
    Expr test = tested.children.empty() || hasRegions(model, state)
                    ? binary(Operator::Equal, place, first)
                    : binary(Operator::And, binary(Operator::GreaterEqual, place, first),
                             binary(Operator::LessEqual, place, formulas::intLiteral(tested.end)));
    test.role = Expr::Role::Active;
    test.index = state;
    test.value = {"active(" + printName(tested.name) + ")"};
    return test;
}

} // namespace pathfront::inline model
