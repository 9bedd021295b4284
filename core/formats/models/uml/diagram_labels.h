#pragma once

#include <string>
#include <string_view>

namespace pathfront::inline formats {

/// Before the label of an arrow that does not leave its source.
inline constexpr std::string_view kLocalMark = "<<local>>";
/// The label of an arrow to `[*]` whose source is itself final.
inline constexpr std::string_view kFinalMark = "<<final>>";

/// What a PlantUML or Mermaid text shows: escapes resolved, styling removed, and `\n` between its lines.
std::string shownText(std::string_view source);

/// The same on one line, with the usual variants of `event [guard] / action` put in that form.
std::string usualLabel(std::string_view source);

} // namespace pathfront::inline formats
