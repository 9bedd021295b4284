#pragma once

#include "core/model/syntax/token_stream.h"

namespace pathfront::inline model {

/// `14`, `-2.5`, `0x1F`, or a duration such as `15min`, which is its milliseconds. Throws SyntaxError.
Value parseNumber(std::string_view digits, bool negative, Span span);

} // namespace pathfront::inline model
