#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pathfront::inline formats::exporting {

enum class Casing { Snake, Camel, Pascal };

/// An ASCII identifier for any name, after the words of `prefix`. It is no keyword of Python, C++ or Java.
std::string identifier(std::string_view name, Casing casing, std::string_view prefix = {});

/// One for each name, all different. Those that would collide end in a checksum of their name, so that a new name
/// can never take over the method that an adapter has for another.
std::vector<std::string> identifiers(const std::vector<std::string>& names, Casing casing,
                                     std::string_view prefix = {});

} // namespace pathfront::inline formats::exporting
