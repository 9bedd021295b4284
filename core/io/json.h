#pragma once

#include "core/model/value.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <string>
#include <string_view>

// What this folder's JSON formats share.

namespace pathfront::inline io {

/// Keeps the order of fields, which is that of an input's parameters.
using Json = nlohmann::ordered_json;

enum class JsonComments { Refused, Skipped };

/// Throws InputError for bad syntax, a field given twice, or nesting deeper than any model's values.
Json parseJson(std::string_view text, JsonComments comments = JsonComments::Refused);

/// The same, but each item of the top-level list `name` goes to `take` as soon as it has been read, and is null in the
/// result. A document takes many times the memory of its text.
Json parseJsonInParts(std::string_view text, std::string_view name, const std::function<void(const Json&)>& take);

Json jsonOf(const Value& value);

/// On one line, with a space after each comma and colon.
std::string printJson(const Json& json);

/// Adds a field that `object` does not have yet. Json's own insertion would search it first.
void appendField(Json& object, std::string name, Json value);

} // namespace pathfront::inline io
