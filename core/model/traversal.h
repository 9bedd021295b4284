#pragma once

#include "core/model/model.h"

// Walks over the typed tree.

namespace pathfront::inline model {

/// An expression and all below it, but not the bodies of the functions that it calls.
template <typename Visit>
void forEachNode(const Expr& expr, const Visit& visit) {
    visit(expr);
    for (const Expr& operand : expr.operands) {
        forEachNode(operand, visit);
    }
}

/// Every statement, also those inside an `if`.
template <typename Visit>
void forEachStatement(const std::vector<Statement>& statements, const Visit& visit) {
    for (const Statement& statement : statements) {
        visit(statement);
        forEachStatement(statement.then, visit);
        forEachStatement(statement.otherwise, visit);
    }
}

/// The index of each variable that it reads, through calls too, as often as it occurs.
template <typename Visit>
void forEachVariable(const Model& model, const Expr& expr, const Visit& visit) {
    if (expr.kind == Expr::Kind::Variable) {
        visit(expr.index);
    } else if (expr.kind == Expr::Kind::Call) {
        forEachVariable(model, model.functions[expr.index].body, visit);
    }
    for (const Expr& operand : expr.operands) {
        forEachVariable(model, operand, visit);
    }
}

/// The atomic conditions of a guard or a watch, from the left.
template <typename Visit>
void forEachCondition(const Expr& guard, const Visit& visit) {
    if (!guard.isLogical()) {
        visit(guard);
        return;
    }
    for (const Expr& operand : guard.operands) {
        forEachCondition(operand, visit);
    }
}

/// The value of a literal or a named constant; otherwise null.
inline const Value* fixedValue(const Model& model, const Expr& expr) {
    return expr.kind == Expr::Kind::Literal    ? &expr.value
           : expr.kind == Expr::Kind::Constant ? &model.constants[expr.index].value
                                               : nullptr;
}

} // namespace pathfront::inline model
