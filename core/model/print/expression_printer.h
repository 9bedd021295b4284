#pragma once

#include "core/model/model.h"

#include <array>

namespace pathfront::inline model {

inline constexpr std::array kBuiltInNames = {
    std::pair{Expr::Kind::Abs, "abs"},    std::pair{Expr::Kind::Min, "min"},   std::pair{Expr::Kind::Max, "max"},
    std::pair{Expr::Kind::Length, "len"}, std::pair{Expr::Kind::ToInt, "int"}, std::pair{Expr::Kind::ToReal, "real"}};

/// The names of all functions that need no declaration.
std::vector<std::string> builtInFunctions();

/// An expression as a model would spell it, with only the brackets that it needs. `parameters` are those of the
/// enclosing input or function.
std::string printExpression(const Model& model, const Expr& expr, const std::vector<Field>& parameters);

/// A value as a model would spell it: `Size.small` where printValue() gives `"small"`.
std::string printLiteral(const Value& value, const Type& type);

/// The parameters of an input; none for kNoInput.
const std::vector<Field>& parametersOf(const Model& model, int input);

} // namespace pathfront::inline model
