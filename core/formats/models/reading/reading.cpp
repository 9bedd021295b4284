#include "core/formats/models/reading/reading.h"

#include "core/formats/import/chart.h"

#include <QString>
#include <QTextStream>

#include <algorithm>

namespace pathfront::inline formats::reading {

std::string decoded(std::string_view bytes) {
    QString text = QTextStream(QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size()))).readAll();
    return withPlainSpaces(
        text.replace(QLatin1String("\r\n"), QLatin1String("\n")).replace(u'\r', u'\n').toStdString());
}

std::string withPlainSpaces(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\u00A0";
    std::string plain;
    bool quoted = false;
    while (!text.empty()) {
        quoted = text.front() != '\n' && quoted != (text.front() == '"');
        const bool replaces = !quoted && text.starts_with(kNoBreakSpace);
        plain += replaces ? ' ' : text.front();
        text.remove_prefix(replaces ? kNoBreakSpace.size() : 1);
    }
    return plain;
}

void requireIntact(std::string_view text, int line) {
    if (text.find("\uFFFD") != std::string_view::npos || text.find('\0') != std::string_view::npos) {
        refuseAt(line, "this is not UTF-8 text; save the file as UTF-8");
    }
}

std::vector<Line> linesOf(std::string_view text) {
    std::vector<Line> lines;
    for (int number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
        if (const std::string_view line = withoutMargins(text.substr(0, end)); !line.empty()) {
            lines.push_back({line, number});
        }
        text.remove_prefix(end);
    }
    return lines;
}

std::string cited(std::string_view text) {
    constexpr qsizetype kShown = 40;
    const QString line = QString::fromStdString(std::string(text.substr(0, text.find('\n'))));
    return "'" + line.left(kShown).toStdString() + (line.size() > kShown ? "...'" : "'");
}

bool isWordByte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || static_cast<unsigned char>(byte) > 127;
}

bool isAnyOf(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, inLowerCase(text)) != words.end();
}

bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) {
        return false;
    }
    text = withoutMargins(text.substr(prefix.size()));
    return true;
}

std::string_view takeWord(std::string_view& text) {
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, isWordByte));
    take(text, word);
    return word;
}

bool takeKeyword(std::string_view& text, std::string_view keyword) {
    std::string_view rest = text;
    if (inLowerCase(takeWord(rest)) != keyword) {
        return false;
    }
    text = rest;
    return true;
}

std::string_view takeThrough(std::string_view& text, std::string_view end, int line) {
    const std::size_t at = text.find(end);
    if (at == std::string_view::npos) {
        refuseAt(line, "expected " + cited(end) + " after " + cited(text));
    }
    const std::string_view taken = text.substr(0, at);
    text = withoutMargins(text.substr(at + end.size()));
    return taken;
}

} // namespace pathfront::inline formats::reading
