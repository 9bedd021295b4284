#include "core/model/checker.h"

#include "core/model/conversion.h"

#include <fmt/format.h>

namespace pathfront {

void Checker::checkTransition(const Declaration& declaration, Transition& transition) {
    const auto stateIndex = [&](const Name& name) {
        const Symbol* symbol = require(states_, name, "state");
        return symbol != nullptr ? symbol->index : -1;
    };
    transition.source = stateIndex(declaration.source);
    transition.target = stateIndex(declaration.target);
    if (const Symbol* input = require(inputs_, declaration.input, "input")) {
        transition.input = input->index;
        scope_.parametersFrom = input->entry;
        scope_.parameters = &model_.inputs[input->index].parameters;
        scope_.parametersUnknown = !input->usable;
    } else {
        scope_.parametersUnknown = static_cast<bool>(declaration.input);
    }

    if (declaration.guard) {
        transition.guard = expressionOf(*declaration.guard, basicType(Type::Kind::Bool), "a guard");
        account(*transition.guard, declaration.guard->span);
        model_.numberConditions(*transition.guard);
    }
    for (int i = 0; scope_.parameters != nullptr && i < std::ssize(*scope_.parameters); ++i) {
        const Field& parameter = (*scope_.parameters)[i];
        const auto symbol = values_.find(parameter.name);
        if (symbol == values_.end() || symbol->second.kind() != DeclarationKind::Variable) {
            continue;
        }
        Expr place = node(Expr::Kind::Variable, model_.variables[symbol->second.index].type, declaration.input.span);
        Expr value = node(Expr::Kind::Parameter, parameter.type, declaration.input.span);
        place.index = symbol->second.index;
        value.index = i;
        convert(value, place.type);
        account(value, declaration.input.span);
        transition.action.push_back({.span = place.span, .storesParameter = true, .operands = {place, value}});
    }
    scope_.stored = true;
    statements(declaration.action, transition.action);
}

void Checker::statements(const std::vector<StatementSyntax>& syntax, std::vector<Statement>& checked) {
    for (const StatementSyntax& written : syntax) {
        Statement statement{.span = absolute(written.span)};
        switch (written.kind) {
        case StatementSyntax::Kind::Assign: assignment(written, statement); break;
        case StatementSyntax::Kind::Emit: emission(written, statement); break;
        case StatementSyntax::Kind::If:
            statement.kind = Statement::Kind::If;
            statement.operands.push_back(expressionOf(written.operands[0], basicType(Type::Kind::Bool), "a condition"));
            statements(written.then, statement.then);
            statements(written.otherwise, statement.otherwise);
            break;
        }
        for (const Expr& operand : statement.operands) {
            account(operand, written.span);
        }
        checked.push_back(std::move(statement));
    }
}

void Checker::assignment(const StatementSyntax& syntax, Statement& statement) {
    const Span placeSpan = syntax.operands[0].span;
    const std::string_view placeText = (*scope_.entry)->slice(placeSpan);
    Expr place = expression(syntax.operands[0]);
    if (const Expr::Kind root = place.root().kind; root != Expr::Kind::Variable && !isUnknown(place.type)) {
        place = faulty(placeSpan, fmt::format("only a variable can be changed, and '{}' is {}", placeText,
                                              root == Expr::Kind::Constant    ? "a constant"
                                              : root == Expr::Kind::Parameter ? "a parameter"
                                                                              : "not one"));
    }
    Expr value;
    if (syntax.op) {
        value = binary(*syntax.op, place, expression(syntax.operands[1]), syntax.span);
        if (!convert(value, place.type)) {
            value = faulty(syntax.span, fmt::format("'{}' is {} and cannot hold {}", placeText,
                                                    withArticle(*place.type), withArticle(*value.type)));
        }
    } else {
        value = expressionOf(syntax.operands[1], place.type, fmt::format("the value for '{}'", placeText));
    }
    statement.operands.reserve(2);
    statement.operands.push_back(std::move(place));
    statement.operands.push_back(std::move(value));
}

void Checker::emission(const StatementSyntax& syntax, Statement& statement) {
    statement.kind = Statement::Kind::Emit;
    const Symbol* output = require(outputs_, syntax.output, "output");
    if (output != nullptr && output->usable) {
        statement.output = output->index;
        arguments(syntax.output, syntax.operands, model_.outputs[output->index].parameters, statement.operands);
        return;
    }
    statement.output = -1;
    for (const ExprSyntax& argument : syntax.operands) {
        statement.operands.push_back(expression(argument, basicType(Type::Kind::Unknown)));
    }
}

} // namespace pathfront
