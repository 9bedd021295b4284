#pragma once

#include "core/model/value.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

// What this folder's JSON formats share.

namespace pathfront::inline io {

/// Keeps the order of fields, which is that of an input's parameters.
using Json = nlohmann::ordered_json;

enum class JsonComments { Refused, Skipped };

/// Throws InputError for bad syntax, a field given twice, or nesting deeper than any model's values.
Json parseJson(std::string_view text, JsonComments comments = JsonComments::Refused);

Json jsonOf(const Value& value);

/// On one line, with a space after each comma and colon.
std::string printJson(const Json& json);

/// Adds a field that `object` does not have yet. Json's own insertion would search it first.
void appendField(Json& object, std::string name, Json value);

} // namespace pathfront::inline io
