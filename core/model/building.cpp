#include "core/model/building.h"
#include <algorithm>

namespace pathfront::inline model::formulas {
namespace {

Expr balanced(Operator op, std::span<const Expr> conditions) {
    if (conditions.size() <= 1) {
        return conditions.empty() ? truth(op == Operator::And) : conditions.front();
    }
    const std::size_t half = (conditions.size() + 1) / 2;
    return binary(op, balanced(op, conditions.first(half)), balanced(op, conditions.subspan(half)));
}

} // namespace

Expr truth(bool value) {
    return {.type = basicType(Type::Kind::Bool), .value = {value}};
}

Expr number(const TypeRef& type, double value) {
    return {.type = type,
            .value = type->kind == Type::Kind::Int ? Value{static_cast<std::int64_t>(value)} : Value{value}};
}

Expr binary(Operator op, Expr left, Expr right) {
    Expr result{.kind = Expr::Kind::Binary,
                .type = isComparison(op) ? basicType(Type::Kind::Bool) : left.type,
                .span = left.span,
                .op = op};
    result.operands.push_back(std::move(left));
    result.operands.push_back(std::move(right));
    return result;
}

Expr hasTruthValue(bool wanted, Expr condition) {
    if (wanted) {
        return condition;
    }
    Expr result{.kind = Expr::Kind::Unary, .type = condition.type, .span = condition.span, .op = Operator::Not};
    result.operands.push_back(std::move(condition));
    return result;
}

Expr allOf(std::span<const Expr> conditions) {
    return balanced(Operator::And, conditions);
}

Expr anyOf(std::span<const Expr> conditions) {
    return balanced(Operator::Or, conditions);
}

Expr intLiteral(std::int64_t value) {
    return {.type = basicType(Type::Kind::Int), .value = {value}};
}

Expr variable(const Model& model, int index) {
    return {.kind = Expr::Kind::Variable, .type = model.variables[index].type, .index = index};
}

Expr addHidden(Model& model, std::string name, const TypeRef& type) {
    model.variables.push_back(
        {{.name = std::move(name), .hidden = true}, type, defaultValue(*type), model.variableCells});
    model.variableCells += type->cells;
    return variable(model, static_cast<int>(model.variables.size()) - 1);
}

Expr compound(Expr::Kind kind, TypeRef type, std::vector<Expr> operands) {
    return {.kind = kind, .type = std::move(type), .span = operands.front().span, .operands = std::move(operands)};
}

Expr fieldOf(Expr record, int index) {
    const TypeRef type = record.type->fields[index].type;
    Expr field = compound(Expr::Kind::Field, type, {std::move(record)});
    field.index = index;
    return field;
}

Expr elementOf(Expr array, Expr index) {
    const TypeRef type = array.type->element;
    return compound(Expr::Kind::Element, type, {std::move(array), std::move(index)});
}

Statement assigning(Expr place, Expr value) {
    return {.span = place.span, .operands = {std::move(place), std::move(value)}, .generated = true};
}

Statement clearing(Expr place) {
    Expr nothing{.type = place.type, .span = place.span, .value = defaultValue(*place.type)};
    return assigning(std::move(place), std::move(nothing));
}

Statement onlyIf(Expr condition, std::vector<Statement> then, std::vector<Statement> otherwise) {
    return {.kind = Statement::Kind::If,
            .span = condition.span,
            .operands = {std::move(condition)},
            .then = std::move(then),
            .otherwise = std::move(otherwise),
            .generated = true};
}

void append(std::vector<Statement>& statements, std::vector<Statement> more) {
    std::ranges::move(more, std::back_inserter(statements));
}

} // namespace pathfront::inline model::formulas
