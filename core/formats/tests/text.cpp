#include "core/formats/tests/text.h"

#include <QStringList>

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline formats::exporting {

std::string escaped(std::string_view text, const std::function<std::string(char32_t)>& escape) {
    std::string result;
    // The space keeps Qt from dropping a leading U+FEFF as a byte-order mark.
    for (const char32_t character : QString::fromUtf8(QByteArray(" ").append(text)).sliced(1).toUcs4()) {
        if (const std::string replacement = escape(character); !replacement.empty()) {
            result += replacement;
        } else if (character < 0x80) {
            result += static_cast<char>(character);
        } else {
            result += QStringView(QChar::fromUcs4(character)).toString().toStdString();
        }
    }
    return result;
}

bool isVisible(char32_t character) {
    const QChar::Category category = QChar::category(character);
    return QChar::isPrint(character) && category != QChar::Separator_Line && category != QChar::Separator_Paragraph;
}

std::string utf16Escape(char32_t character) {
    return joined(QChar::fromUcs4(character), [](unsigned unit) { return fmt::format("\\u{:04x}", unit); }, "");
}

std::string oneLine(std::string_view text) {
    return escaped(text, [](char32_t character) { return isVisible(character) ? "" : utf16Escape(character); });
}

std::vector<std::string> linesOf(std::string_view text) {
    std::vector<std::string> lines;
    for (const QString& line : QString::fromUtf8(text).replace("\r\n", "\n").split(u'\n', Qt::SkipEmptyParts)) {
        lines.push_back(oneLine(line.toStdString()));
    }
    return lines;
}

std::string filled(std::string_view pattern, const std::vector<std::pair<std::string_view, std::string>>& values) {
    std::string text;
    for (std::size_t at = pattern.find('@'); at != std::string_view::npos; at = pattern.find('@')) {
        text += pattern.substr(0, at);
        pattern.remove_prefix(at + 1);
        const std::string_view key = pattern.substr(0, pattern.find('@'));
        const auto found = std::ranges::find(values, key, [](const auto& value) { return value.first; });
        if (found == values.end()) {
            text += '@';
        } else {
            text += found->second;
            pattern.remove_prefix(key.size() + 1);
        }
    }
    return text.append(pattern);
}

} // namespace pathfront::inline formats::exporting
