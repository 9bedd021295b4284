#pragma once

#include <cstdint>
#include <string>

// Users' text and numbers in C++.

namespace pathfront::inline formats::exporting {

/// A string literal, which may hold a NUL.
std::string cppQuoted(std::string_view text);
std::string cppInteger(std::int64_t number);
/// With its marker. The line has only visible characters.
std::string cppComment(const std::string& line);

} // namespace pathfront::inline formats::exporting
