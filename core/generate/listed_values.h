#pragma once

#include "core/model/model.h"

namespace pathfront::inline generate {

/// If an expression is an argument or a part of one: the members of its enum, or the values that its domain lists.
std::vector<Value> listedValuesOf(const std::vector<Field>& parameters, const Expr& argument);

} // namespace pathfront::inline generate
