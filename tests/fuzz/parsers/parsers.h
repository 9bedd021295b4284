#pragma once

#include <string>
#include <string_view>

namespace pathfront::testing {

/// Gives any bytes to a parser, and what it makes of them to the next stages. The parser is `tests`, `values`, `log`,
/// or the name of a model format. Returns false if the bytes are refused as a user's mistake should be; any exception
/// is a fault, and so is an unknown parser.
bool feedParser(std::string_view parser, const std::string& bytes);

} // namespace pathfront::testing
