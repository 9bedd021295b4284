#pragma once

#include "core/model/model.h"

namespace pathfront::inline model {

/// An expression as a model would spell it, with only the brackets that it needs. `parameters` are those of the
/// enclosing input or function.
std::string printExpression(const Model& model, const Expr& expr, const std::vector<Field>& parameters);

/// A value as a model would spell it: `Size.small` where printValue() gives `"small"`.
std::string printLiteral(const Value& value, const Type& type);

/// The parameters of an input; none for kNoInput.
const std::vector<Field>& parametersOf(const Model& model, int input);

} // namespace pathfront::inline model
