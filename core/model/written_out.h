#pragma once

#include "core/model/model.h"

// How to tell what the checker has made of loops, procedures and quantifiers; see check/check_locals.cpp.

namespace pathfront::inline model {

/// A hidden function that nothing calls. It gives the procedure its name, and its mutants an owner.
inline bool isProcedure(const Function& function) {
    return function.hidden && function.body.kind == Expr::Kind::Literal && function.body.role == Expr::Role::Spelled;
}

/// Whether the user wrote its body. That of a hidden one is then the condition of a quantifier, and it has the name of
/// the declaration in which that stands.
inline bool hasWrittenBody(const Function& function) {
    return !function.hidden || (function.id != 0 && !isProcedure(function));
}

/// Whether it is an `if` that only holds statements together.
inline bool alwaysRuns(const Statement& statement) {
    return statement.kind == Statement::Kind::If && statement.operands[0].kind == Expr::Kind::Literal &&
           statement.operands[0].value == Value{true};
}

/// Whether it is one copy of a procedure's body. Its `output` is then the procedure's index among the functions.
inline bool isProcedureBody(const Statement& statement) {
    return statement.form == Statement::Form::Round && !statement.spelling.empty();
}

/// Whether it is `let id = new token`.
inline bool bindsNewToken(const Statement& statement) {
    return statement.form == Statement::Form::Let && statement.operands[1].role == Expr::Role::Fresh;
}

/// Whether it is the core language for one statement on a list or a map, and so has no statement of the user's inside.
inline bool isCollectionChange(const Statement& statement) {
    return statement.form == Statement::Form::Plain && !statement.spelling.empty();
}

} // namespace pathfront::inline model
