#pragma once

#include "core/model/value.h"

#include <string_view>

// Values as people type them: literals, with an enum's member bare, in quotes or after its type. Mistakes throw
// InputError.

namespace pathfront::inline model {

struct TypedCall {
    std::string name;
    Value::List arguments;
    std::vector<std::int64_t> choices; ///< of `connect?2`, counted from 0
};

/// Reads `14` or `{size: large, shots: 2}`.
Value parseValue(std::string_view text);
/// Reads `create setPrice(14) "odd name"`; spaces, commas, semicolons or line ends part the calls.
std::vector<TypedCall> parseCalls(std::string_view text);

} // namespace pathfront::inline model
