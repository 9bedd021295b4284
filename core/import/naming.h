#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace pathfront::importing {

/// Any text as a name that a variable may have: "card is valid" as `card_is_valid`, "f() > 0" as `f_above_0`.
std::string identifierFor(std::string_view text);
/// On one line, and cut short with an ellipsis if it is long.
std::string excerptOf(std::string_view text);

class UniqueNames {
public:
    /// `wanted` the first time, then `wanted_2` and so on.
    std::string take(const std::string& wanted);

private:
    std::unordered_map<std::string, int> lastNumber_;
};

} // namespace pathfront::importing
