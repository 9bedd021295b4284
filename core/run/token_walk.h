#pragma once

#include "core/engine/trace.h"

#include <functional>
#include <set>

namespace pathfront {

// Unknown if the type has no such part.
const Type& itemTypeOf(const Type& type);
const Type& fieldTypeOf(const std::vector<Field>& fields, std::string_view name);

/// Unlike tokenOf(), this is not misled by a user's record with one field named `token`.
std::optional<std::int64_t> tokenIn(const Value& value, const Type& type);

/// Calls `visit` for each token and each scalar in a value, from left to right.
void forEachLeaf(Value& value, const std::function<void(Value&)>& visit);

/// The numbers of the tokens in some outputs.
std::set<std::int64_t> tokensIn(std::vector<Output> outputs);

} // namespace pathfront
