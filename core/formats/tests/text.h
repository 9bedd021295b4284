#pragma once

#include "core/engine/trace.h"

#include <functional>
#include <utility>

// Text for every format.

namespace pathfront::inline formats::exporting {

/// Replaces each character by what `escape` gives for it, or keeps it if that is empty.
std::string escaped(std::string_view text, const std::function<std::string(char32_t)>& escape);
/// False for control characters, line breaks and the marks that reorder text.
bool isVisible(char32_t character);
/// `\u00e9`, or two of those for a character beyond 16 bits.
std::string utf16Escape(char32_t character);
/// With all that is not visible written as `\u000a` and so on.
std::string oneLine(std::string_view text);
/// The lines of a text, each as oneLine() gives it. An empty text has none.
std::vector<std::string> linesOf(std::string_view text);

/// Puts values in place of each `@key@`. What is put in is not looked at again.
std::string filled(std::string_view pattern, const std::vector<std::pair<std::string_view, std::string>>& values);

template <typename Items, typename Print>
std::string joined(const Items& items, Print print, std::string_view separator = ", ") {
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text += std::exchange(before, separator);
        text += print(item);
    }
    return text;
}

} // namespace pathfront::inline formats::exporting
