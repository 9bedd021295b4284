#include "core/model/allowed_inputs.h"

#include "core/model/building.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline model {

bool restrictsInputs(const Model& model) {
    return model.otherwiseUnspecified ||
           std::ranges::any_of(model.inputs, [](const Signal& input) { return input.precondition.has_value(); });
}

Expr flatActiveTest(const Model& model, int state) {
    Expr test = formulas::binary(Operator::Equal, formulas::intLiteral(1), formulas::intLiteral(0));
    test.role = Expr::Role::Active;
    test.index = state;
    test.value = {"active(" + printName(model.states[state].name) + ")"};
    return test;
}

Expr inState(const Model& model, Expr condition, ElementId state) {
    if (model.isChart()) {
        return condition;
    }
    if (condition.role == Expr::Role::Active) {
        condition.operands[1].value = {std::int64_t{model.written().states[condition.index].id == state ? 1 : 0}};
        return condition;
    }
    for (Expr& operand : condition.operands) {
        operand = inState(model, std::move(operand), state);
    }
    return condition;
}

std::optional<Expr> preconditionIn(const Model& model, int state, int input) {
    if (input == kNoInput) {
        return std::nullopt;
    }
    const std::optional<Expr>& required = model.inputs[input].precondition;
    return required ? std::optional(inState(model, *required, model.states[state].id)) : std::nullopt;
}

Expr whileAllowed(const Model& model, int state, int input, Expr condition) {
    if (std::optional<Expr> required = preconditionIn(model, state, input)) {
        condition = formulas::binary(Operator::And, std::move(*required), std::move(condition));
    }
    if (!model.otherwiseUnspecified || input == kNoInput || input == model.wait) {
        return condition;
    }
    std::vector<Expr> guards;
    for (const Transition& transition : model.transitions) {
        if (transition.source != state || transition.input != input) {
            continue;
        }
        if (!transition.guard) {
            return condition;
        }
        guards.push_back(*transition.guard);
    }
    return formulas::binary(Operator::And, std::move(condition), formulas::anyOf(guards));
}

void lowerPreconditions(Model& model) {
    for (Transition& transition : model.transitions) {
        if (std::optional<Expr> required = preconditionIn(model, transition.source, transition.input)) {
            model.numberConditions(*required);
            transition.guard = transition.guard
                                   ? formulas::binary(Operator::And, std::move(*required), std::move(*transition.guard))
                                   : std::move(*required);
        }
    }
}

} // namespace pathfront::inline model
