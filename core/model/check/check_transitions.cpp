#include "core/model/check/checker.h"

#include "core/model/chart/hierarchy.h"
#include "core/model/check/conversion.h"
#include "core/model/limits.h"
#include "core/model/time_outs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pathfront::inline model {
namespace {

/// Priority is by place, so this sorts each group of transitions among the places that it has.
template <typename GroupOf, typename IsBefore>
void orderGroups(std::vector<Transition>& transitions, GroupOf groupOf, IsBefore isBefore) {
    std::map<int, std::vector<std::size_t>> places;
    for (std::size_t i = 0; i < transitions.size(); ++i) {
        if (const std::optional<int> group = groupOf(transitions[i])) {
            places[*group].push_back(i);
        }
    }
    for (const auto& [group, own] : places) {
        std::vector<Transition> ordered;
        for (const std::size_t place : own) {
            ordered.push_back(std::move(transitions[place]));
        }
        std::ranges::stable_sort(ordered, isBefore);
        for (std::size_t i = 0; i < own.size(); ++i) {
            transitions[own[i]] = std::move(ordered[i]);
        }
    }
}

} // namespace

void Checker::checkTransition(const Declaration& declaration, Transition transition) {
    const std::int64_t nodesBefore = nodes_;
    const std::vector<int> sources = sourcesOf(declaration);
    checkTargets(declaration, transition);
    transition.whenDone = !declaration.whenDone.empty();
    transition.stays = declaration.stays;
    transition.otherwise = declaration.otherwise;
    if (declaration.weight) {
        constexpr double kHeaviest = 1e9;
        TypeRef real = basicType(Type::Kind::Real);
        const std::optional<Value> weight = constant(*declaration.weight, real);
        transition.weight = weight ? *weight->as<double>() : 1;
        if (transition.weight < 0 || transition.weight > kHeaviest) {
            report(declaration.weight->span, fmt::format("a weight must be from 0 to {:.0f}", kHeaviest));
        }
    }
    checkTrigger(declaration, transition);
    if (declaration.guard) {
        transition.guard = expressionOf(*declaration.guard, basicType(Type::Kind::Bool), "a guard");
        account(*transition.guard, declaration.guard->span);
    }
    storeParameters(declaration, transition);
    scope_.stored = true;
    action(declaration.action, transition.action);

    if (sources.size() > 1) {
        const bool hadRoom = nodes_ <= limits::kExpandedNodes && model_.transitions.size() <= limits::kDeclarations;
        nodes_ += (nodes_ - nodesBefore) * (std::ssize(sources) - 1);
        if (nodes_ > limits::kExpandedNodes || model_.transitions.size() + sources.size() > limits::kDeclarations) {
            if (hadRoom) {
                report(
                    declaration.ends,
                    fmt::format("written out for each state, the model has more than {} transitions or {} operations",
                                limits::kDeclarations, limits::kExpandedNodes));
            }
            return;
        }
    }
    for (std::size_t i = 0; i + 1 < sources.size(); ++i) {
        addFrom(sources[i], declaration, transition);
    }
    addFrom(sources.back(), declaration, std::move(transition));
}

void Checker::checkTrigger(const Declaration& declaration, Transition& transition) {
    if (declaration.after) {
        checkTime(declaration, transition);
    } else if (declaration.input.text == "wait" && !inputs_.contains("wait")) {
        report(declaration.input.span, "unknown input 'wait'; for a time-out, write 'after 30s' in place of 'on wait'");
        scope_.parametersUnknown = true;
    } else if (const Symbol* input = require(inputs_, declaration.input, "input")) {
        transition.input = input->index;
        scope_.parametersFrom = input->entry;
        scope_.parameters = &model_.inputs[input->index].parameters;
        scope_.parametersUnknown = !input->usable;
    } else {
        scope_.parametersUnknown = static_cast<bool>(declaration.input);
    }
}

void Checker::storeParameters(const Declaration& declaration, Transition& transition) {
    for (int i = 0; scope_.parameters != nullptr && i < std::ssize(*scope_.parameters); ++i) {
        const Field& parameter = (*scope_.parameters)[i];
        const auto symbol = values_.find(parameter.name);
        if (symbol == values_.end() || symbol->second.kind() != DeclarationKind::Variable) {
            continue;
        }
        const int stored = symbol->second.index;
        const Expr place = node(Expr::Kind::Variable, model_.variables[stored].type, declaration.input.span, stored);
        Expr value = node(Expr::Kind::Parameter, parameter.type, declaration.input.span, i);
        convert(value, place.type);
        account(value, declaration.input.span);
        transition.action.push_back({.span = place.span, .storesParameter = true, .operands = {place, value}});
    }
}

// Never empty: -1 stands for a state that is missing.
std::vector<int> Checker::sourcesOf(const Declaration& declaration) {
    std::vector<int> sources;
    if (declaration.anySource) {
        for (int state = 0; state < std::ssize(model_.states); ++state) {
            if (!model_.states[state].final && model_.states[state].parent == kNoState &&
                model_.states[state].kind == State::Kind::Plain) {
                sources.push_back(state);
            }
        }
        if (sources.empty()) {
            report(declaration.source.span, "'*' stands for every state that is not final, and there is none");
        }
        return sources.empty() ? std::vector{-1} : sources;
    }
    const Symbol* first = require(states_, declaration.source, "state");
    sources.push_back(first != nullptr ? first->index : -1);
    std::set<int> seen(sources.begin(), sources.end());
    for (const Name& name : declaration.moreSources) {
        if (const Symbol* state = require(states_, name, "state");
            state != nullptr && seen.insert(state->index).second) {
            sources.push_back(state->index);
        } else if (state != nullptr) {
            report(name.span, fmt::format("'{}' is listed twice", name.text));
        }
    }
    return sources;
}

void Checker::addFrom(int source, const Declaration& declaration, Transition transition) {
    transition.source = source;
    transition.target = transition.stays ? source : transition.target;
    if (source >= 0 && (declaration.anySource || !declaration.moreSources.empty())) {
        transition.family = transition.name;
        transition.name += "@" + model_.states[source].name;
        if (transitions_.contains(transition.name)) {
            report(declaration.name.span, fmt::format("there is already a transition called '{}'", transition.name));
        }
    }
    checkSource(declaration, transition);
    if (transition.guard) {
        model_.numberConditions(*transition.guard);
    }
    if (transition.otherwise && source >= 0 && !scope_.parametersUnknown) {
        const auto [other, first] = elses_.emplace(
            std::tuple(source, transition.input, transition.after, transition.whenDone), declaration.name.text);
        if (!first) {
            report(declaration.guardText,
                   fmt::format("'{}' is already the [else] for this in {}; there can be only one", other->second,
                               model_.states[source].name));
        }
    }
    model_.transitions.push_back(std::move(transition));
}

void Checker::settleTriggers() {
    std::vector<Transition>& transitions = model_.transitions;
    settleDelays();
    if (model_.isChart()) {
        // Only an input, an event or no trigger at all can start transitions from several states.
        orderGroups(
            transitions,
            [](const Transition& t) {
                return t.source < 0 || t.after > 0 || t.whenDone ? std::nullopt : std::optional(t.input);
            },
            [this](const Transition& a, const Transition& b) { return isTriedBefore(model_, a.source, b.source); });
    } else if (hasTimeOuts(model_)) {
        // Each state's time-outs follow its other inputless transitions, the earliest first.
        orderGroups(
            transitions,
            [](const Transition& t) { return t.input == kNoInput ? std::optional(t.source) : std::nullopt; },
            [](const Transition& a, const Transition& b) { return a.after < b.after; });
    }
}

void Checker::checkInvariant(const Declaration& declaration, Invariant& invariant) {
    invariant.condition = declaration.value
                              ? expressionOf(*declaration.value, basicType(Type::Kind::Bool), "an invariant")
                              : faulty(declaration.name.span);
    account(invariant.condition, declaration.name.span);
}

} // namespace pathfront::inline model
