#pragma once

#include "core/model/syntax/syntax.h"

namespace pathfront::inline model {

/// "1 input", "2 inputs"
std::string counted(std::size_t count, std::string_view noun);
/// A string in quotes, with JSON's escapes.
std::string printString(std::string_view text);
/// The name of a state, transition, input or output as a model spells it: in quotes only where it must be.
std::string printName(std::string_view name);
/// A step's state, such as `Idle+Closed`: in quotes only if one of its parts needs them.
std::string printState(std::string_view state);
/// `14`, `2.5`, `"tea"`, `[1, 2]`, `{size: "large", shots: 2}`; `#1` for a token and `_` for what is not checked
std::string printValue(const Value& value);
/// `coin`, `setPrice(14)`: an input or output with its arguments.
std::string printCall(std::string_view name, const Value::List& arguments);
std::string printCall(std::string_view name, const Value::Record& arguments);

} // namespace pathfront::inline model
