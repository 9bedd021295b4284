#pragma once

#include "core/model/model.h"

#include <span>

// The language's one implicit conversion: an int widens to a real.

namespace pathfront::inline model {

inline bool isUnknown(const TypeRef& type) {
    return type->kind == Type::Kind::Unknown;
}

/// Gives `expr` the wanted type if it can have it. The Unknown type fits anything.
bool convert(Expr& expr, const TypeRef& wanted);
/// Gives all of them one type, which it returns, or null if there is none.
TypeRef unify(std::span<Expr> expressions);

/// "an int", "a Size"
std::string withArticle(const Type& type);

} // namespace pathfront::inline model
