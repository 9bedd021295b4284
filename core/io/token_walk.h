#pragma once

#include "core/engine/trace.h"
#include "core/io/json.h"
#include "core/model/placeholders.h"

#include <functional>
#include <set>

// Finds tokens and `_` in the values of a test, for running and for exporting it.

namespace pathfront::inline io {

// Unknown if the type has no such part.
const Type& itemTypeOf(const Type& type);
const Type& fieldTypeOf(const std::vector<Field>& fields, std::string_view name);

/// Unlike tokenOf(), this is not misled by a user's record with one field named `token`.
std::optional<std::int64_t> tokenIn(const Value& value, const Type& type);

/// Whether a system sees it as a JSON object, as it does a map whose keys are strings or an enum's members.
bool isKeyedByName(const Type& type);

/// A value as a system sees it: `tokenJson` gives each token by its number, and `_` is its type's default value.
Json jsonForSystem(const Value& value, const Type& type, const std::function<Json(std::int64_t)>& tokenJson);

/// Calls `visit` for each token and each scalar in a value, from left to right.
void forEachLeaf(Value& value, const std::function<void(Value&)>& visit);

/// The numbers of the tokens in some outputs.
std::set<std::int64_t> tokensIn(std::vector<Output> outputs);

} // namespace pathfront::inline io
