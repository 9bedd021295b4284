#include "core/model/chart/selection.h"

#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"

#include <algorithm>
#include <climits>
#include <set>

namespace pathfront::inline model {
namespace {

int endOfDomain(const Model& model, int domain) {
    return domain == kNoState ? static_cast<int>(model.states.size()) : model.states[domain].end;
}

/// The states with regions that are or hold the sources, inner ones first.
std::vector<int> parallelStatesAround(const Model& model, std::span<const int> transitions) {
    std::set<int> seen;
    std::vector<int> states;
    for (const int t : transitions) {
        for (int state = model.transitions[t].source; state != kNoState && seen.insert(state).second;
             state = model.states[state].parent) {
            if (hasRegions(model, state)) {
                states.push_back(state);
            }
        }
    }
    std::ranges::sort(states, [&](int a, int b) { return isTriedBefore(model, a, b); });
    return states;
}

} // namespace

bool mayFireTogether(const Model& written, std::span<const int> transitions) {
    // By place, one transition for each source and domain.
    std::map<int, std::map<std::pair<int, int>, const Transition*>> regions;
    for (const int t : transitions) {
        const Transition& transition = written.transitions[t];
        regions[written.states[transition.source].place].emplace(
            std::pair(transition.source, transition.stays ? INT_MAX : domainOf(written, transition)), &transition);
    }
    for (auto first = regions.begin(); first != regions.end(); ++first) {
        for (auto second = std::next(first); second != regions.end(); ++second) {
            for (const auto& one : first->second) {
                if (std::ranges::any_of(second->second, [&](const auto& other) {
                        return mayBeActiveTogether(written, one.second->source, other.second->source) &&
                               !haveNestedDomains(written, *one.second, *other.second);
                    })) {
                    return true;
                }
            }
        }
    }
    return false;
}

Expr Selection::choiceIn(int state) {
    const auto [choice, isNew] = choices_.try_emplace(written_.states[state].place);
    if (isNew) {
        choice->second = formulas::addHidden(model_, "the chosen transition");
    }
    return choice->second;
}

Expr Selection::isChosen(int transition) {
    Expr test = formulas::binary(Operator::Equal, choiceIn(written_.transitions[transition].source),
                                 formulas::intLiteral(transition + 1));
    test.role = Expr::Role::Chosen;
    test.index = transition;
    return test;
}

std::vector<bool> Selection::mayBePreEmpted(std::span<const int> transitions) const {
    std::vector<bool> result;
    std::map<int, int> reachFrom; // by place
    for (const int t : transitions) {
        const Transition& transition = written_.transitions[t];
        const int place = written_.states[transition.source].place;
        const int domain = transition.stays ? kNoState : domainOf(written_, transition);
        result.push_back(!transition.stays && std::ranges::any_of(reachFrom, [&](const auto& other) {
            return other.first != place && other.second > domain;
        }));
        if (!transition.stays) {
            reachFrom[place] = std::max(reachFrom[place], endOfDomain(written_, domain));
        }
    }
    return result;
}

std::vector<Statement> Selection::choosing(std::span<const int> transitions, std::span<const Expr> enabled) {
    using formulas::assigning, formulas::binary, formulas::intLiteral, formulas::onlyIf;
    const std::vector<bool> contested = mayBePreEmpted(transitions);
    const bool hasConflicts = std::ranges::find(contested, true) != contested.end();
    if (hasConflicts && !reach_) {
        reach_ = formulas::addHidden(model_, "the last state exited");
    }
    const std::vector<int> parallels = parallelStatesAround(written_, transitions);
    auto parallel = parallels.begin();
    std::vector<Statement> out;
    for (std::size_t i = 0; i < transitions.size(); ++i) {
        const Transition& transition = written_.transitions[transitions[i]];
        for (; parallel != parallels.end() && !isTriedBefore(written_, transition.source, *parallel); ++parallel) {
            std::vector<Expr> served;
            for (const int region : written_.states[*parallel].children) {
                served.push_back(binary(Operator::NotEqual, choiceIn(region), intLiteral(0)));
            }
            out.push_back(onlyIf(formulas::allOf(served), {assigning(choiceIn(*parallel), intLiteral(-1))}));
        }
        const Expr choice = choiceIn(transition.source);
        std::vector<Statement> taking{assigning(choice, intLiteral(transitions[i] + 1))};
        if (hasConflicts && !transition.stays) {
            const int domain = domainOf(written_, transition);
            taking.push_back(assigning(*reach_, intLiteral(endOfDomain(written_, domain))));
            if (contested[i]) {
                taking = {onlyIf(binary(Operator::LessEqual, *reach_, intLiteral(std::max(domain, 0))), taking,
                                 {assigning(choice, intLiteral(-1))})};
            }
        }
        out.push_back(onlyIf(binary(Operator::And, binary(Operator::Equal, choice, intLiteral(0)), enabled[i]),
                             std::move(taking)));
    }
    if (hasConflicts) {
        out.push_back(formulas::clearing(*reach_));
    }
    return out;
}

std::vector<Statement> Selection::forgetting(std::span<const int> transitions) {
    std::set<int> places;
    for (const int t : transitions) {
        places.insert(written_.states[written_.transitions[t].source].place);
    }
    for (const int state : parallelStatesAround(written_, transitions)) {
        places.insert(written_.states[state].place);
    }
    std::vector<Statement> out;
    for (const int place : places) {
        if (const auto choice = choices_.find(place); choice != choices_.end()) {
            out.push_back(formulas::clearing(choice->second));
        }
    }
    return out;
}

} // namespace pathfront::inline model
