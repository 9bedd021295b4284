#include "core/formats/tests/cpp/cpp_text.h"

#include "core/formats/tests/text.h"

#include <QString>

#include <fmt/format.h>

#include <limits>

namespace pathfront::inline formats::exporting {

std::string cppQuoted(std::string_view text) {
    char32_t previous = 0;
    const auto escape = [&previous](char32_t character) -> std::string {
        const bool mayStartTrigraph = std::exchange(previous, character) == '?' && character == '?';
        if (character == '"' || character == '\\' || mayStartTrigraph) {
            return {'\\', static_cast<char>(character)};
        }
        if (isVisible(character)) {
            return {};
        }
        const auto octal = [](unsigned char byte) { return fmt::format("\\{:03o}", byte); };
        return joined(QStringView(QChar::fromUcs4(character)).toUtf8(), octal, "");
    };
    return '"' + escaped(text, escape) + '"';
}

std::string cppInteger(std::int64_t number) {
    return number == std::numeric_limits<std::int64_t>::min() ? "INT64_MIN" : std::to_string(number);
}

// A backslash at the end, or its trigraph, would draw the next line into the comment.
std::string cppComment(const std::string& line) {
    const QString trimmed = QString::fromStdString(line).trimmed();
    return "// " + line + (trimmed.endsWith(u'\\') || trimmed.endsWith(u"?/") ? " //" : "");
}

} // namespace pathfront::inline formats::exporting
