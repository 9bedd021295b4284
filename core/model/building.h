#pragma once

#include "core/model/model.h"

#include <span>

// Makes typed expressions and statements that no user wrote.

namespace pathfront::inline model::formulas {

Expr truth(bool value);
/// Of type int or real.
Expr number(const TypeRef& type, double value);
Expr binary(Operator op, Expr left, Expr right);
/// The condition, or its negation.
Expr hasTruthValue(bool wanted, Expr condition);
/// From the left, as a balanced tree; true if there are none.
Expr allOf(std::span<const Expr> conditions);
/// The same for `||`; false if there are none.
Expr anyOf(std::span<const Expr> conditions);

Expr intLiteral(std::int64_t value);
Expr variable(const Model& model, int index);
/// Gives the model a variable that users never see, with its type's default value.
Expr addHidden(Model& model, std::string name, const TypeRef& type = basicType(Type::Kind::Int));
Expr compound(Expr::Kind kind, TypeRef type, std::vector<Expr> operands);
Expr fieldOf(Expr record, int index);
Expr elementOf(Expr array, Expr index);
Statement assigning(Expr place, Expr value);
/// Gives a place its type's default value.
Statement clearing(Expr place);
Statement onlyIf(Expr condition, std::vector<Statement> then, std::vector<Statement> otherwise = {});
void append(std::vector<Statement>& statements, std::vector<Statement> more);

} // namespace pathfront::inline model::formulas
