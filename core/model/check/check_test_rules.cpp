#include "core/model/check/checker.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>

// What a model says of its tests: which inputs they may send, and which goals they must meet.

namespace pathfront::inline model {

// These come last, when the transitions have their places and it is known whether the model is a statechart.
void Checker::checkPreconditionsAndGoals() {
    for (const Entry& entry : syntax_.entries()) {
        scope_ = {.entry = &entry, .staysFlat = true};
        if (entry->kind == DeclarationKind::Otherwise) {
            model_.otherwiseUnspecified = true;
        } else if (entry->kind == DeclarationKind::Input && entry->value) {
            if (const Symbol& input = inputs_.at(entry->name.text); input.entry == &entry) {
                checkPrecondition(*entry.declaration, input.index);
            }
        } else if (entry->kind == DeclarationKind::Goal && entry->name) {
            if (const Symbol& goal = goals_.at(entry->name.text); goal.entry == &entry) {
                checkGoal(*entry.declaration, model_.goals[goal.index]);
            }
        }
    }
    for (Signal& input : model_.inputs) {
        requireDistinctKeys(input);
    }
}

void Checker::checkPrecondition(const Declaration& declaration, int input) {
    scope_.parametersFrom = scope_.entry;
    scope_.parameters = &model_.inputs[input].parameters;
    Expr required = expressionOf(declaration.value.value(), basicType(Type::Kind::Bool), "what an input requires");
    // Back ends have a copy of it in each guard on the input.
    const auto copies = std::ranges::count(model_.transitions, input, &Transition::input);
    for (std::ptrdiff_t copy = 0; copy <= copies && (copy == 0 || nodes_ <= limits::kExpandedNodes); ++copy) {
        account(required, declaration.name.span);
    }
    model_.inputs[input].precondition = std::move(required);
}

void Checker::checkGoal(const Declaration& declaration, OwnGoal& goal) {
    // Both can be the target of a front, which is given by name.
    for (const auto& [names, what] : {std::pair(&transitions_, "transition"), std::pair(&states_, "state")}) {
        if (const auto other = names->find(goal.name); other != names->end()) {
            report(declaration.name.span, fmt::format("there is already a {} called '{}', on line {}", what, goal.name,
                                                      other->second.entry->line));
        }
    }
    for (const Name& part : declaration.members) {
        goal.sequence.push_back(goalPart(part));
    }
    if (!declaration.value) {
        return;
    }
    const ExprSyntax& value = *declaration.value;
    const auto* quoted = value.kind == ExprSyntax::Kind::Literal ? value.literal.as<std::string>() : nullptr;
    if (quoted != nullptr && !quoted->empty()) {
        goal.sequence.push_back(goalPart({*quoted, value.span}));
    } else if (value.kind == ExprSyntax::Kind::Name && !values_.contains(value.name.text) &&
               (states_.contains(value.name.text) || transitions_.contains(value.name.text))) {
        goal.sequence.push_back(goalPart(value.name));
    } else {
        goal.condition = expressionOf(value, basicType(Type::Kind::Bool), "a goal");
        account(*goal.condition, declaration.name.span);
    }
}

OwnGoal::Part Checker::goalPart(const Name& name) {
    if (states_.contains(name.text) && transitions_.contains(name.text)) {
        report(name.span, fmt::format("'{}' is both a state and a transition; rename one of them", name.text));
        return {};
    }
    if (const Symbol* state = find(states_, name)) {
        return {true, {state->index}};
    }
    OwnGoal::Part part;
    if (const Symbol* declared = find(transitions_, name)) {
        for (int t = 0; t < std::ssize(model_.transitions); ++t) {
            if (model_.transitions[t].id == declared->entry->id) {
                part.indices.push_back(t);
            }
        }
    } else if (inputs_.contains(name.text)) {
        report(name.span, fmt::format("'{}' is an input; name a transition that takes it", name.text));
    } else {
        const std::string advice = suggest(name.text, transitions_);
        report(name.span, fmt::format("unknown transition or state '{}'{}", name.text,
                                      advice.empty() ? suggest(name.text, states_) : advice));
    }
    return part;
}

} // namespace pathfront::inline model
