#include "core/analysis/formulas.h"

namespace pathfront::formulas {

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

Expr being(bool wanted, Expr condition) {
    if (wanted) {
        return condition;
    }
    Expr result{.kind = Expr::Kind::Unary, .type = condition.type, .span = condition.span, .op = Operator::Not};
    result.operands.push_back(std::move(condition));
    return result;
}

Expr allOf(std::span<const Expr> conditions) {
    if (conditions.size() <= 1) {
        return conditions.empty() ? truth(true) : conditions.front();
    }
    const std::size_t half = (conditions.size() + 1) / 2;
    return binary(Operator::And, allOf(conditions.first(half)), allOf(conditions.subspan(half)));
}

std::vector<int> rivalsOf(const Machine& machine, int transition) {
    const std::vector<Transition>& transitions = machine.model().transitions;
    std::vector<int> rivals;
    for (const int other : machine.leaving(transitions[transition].source)) {
        if (other < transition && transitions[other].input == transitions[transition].input) {
            rivals.push_back(other);
        }
    }
    return rivals;
}

std::vector<Expr> turnOf(const Machine& machine, int transition) {
    std::vector<Expr> conditions;
    for (const int rival : rivalsOf(machine, transition)) {
        conditions.push_back(being(false, guardOf(machine.model().transitions[rival])));
    }
    return conditions;
}

Expr guardOf(const Transition& transition) {
    return transition.guard ? *transition.guard : truth(true);
}

} // namespace pathfront::formulas
