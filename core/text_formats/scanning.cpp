#include "core/text_formats/scanning.h"

#include "core/import/chart.h"

#include <QTextStream>

#include <algorithm>

namespace pathfront::scanning {

std::string decoded(std::string_view bytes) {
    QString text = QTextStream(QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size()))).readAll();
    return text.replace(QLatin1String("\r\n"), QLatin1String("\n")).replace(u'\r', u'\n').toStdString();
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
        if (const std::string_view line = trimmed(text.substr(0, end)); !line.empty()) {
            lines.push_back({line, number});
        }
        text.remove_prefix(end);
    }
    return lines;
}

std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\n", "\u00A0", "\u3000"}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& byte : result) {
        byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    }
    return result;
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
    return std::ranges::find(words, lowered(text)) != words.end();
}

bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) {
        return false;
    }
    text = trimmed(text.substr(prefix.size()));
    return true;
}

std::string_view takeWord(std::string_view& text) {
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, isWordByte));
    take(text, word);
    return word;
}

bool takeKeyword(std::string_view& text, std::string_view keyword) {
    std::string_view rest = text;
    if (lowered(takeWord(rest)) != keyword) {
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
    text = trimmed(text.substr(at + end.size()));
    return taken;
}

std::size_t endOfString(std::string_view text, std::size_t at) {
    if (at > 0 && text[at - 1] == '\\') {
        return at + 1;
    }
    for (std::size_t i = at + 1; i < text.size() && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1) {
        if (text[i] == text[at]) {
            return i + 1;
        }
    }
    return at + 1;
}

std::size_t findOutside(std::string_view text, std::string_view bytes) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char byte = text[at];
        if (depth == 0 && bytes.find(byte) != std::string_view::npos) {
            return at;
        }
        if (byte == '(' || byte == '[' || byte == '{') {
            ++depth;
        } else if (depth > 0 && (byte == ')' || byte == ']' || byte == '}')) {
            --depth;
        }
        const bool opensString = byte == '"' || (byte == '\'' && (at == 0 || !isWordByte(text[at - 1])));
        at = opensString ? endOfString(text, at) : at + 1;
    }
    return std::string_view::npos;
}

std::vector<std::string_view> splitOutside(std::string_view text, std::string_view bytes) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(findOutside(text, bytes), text.size());
        if (const std::string_view piece = trimmed(text.substr(0, end)); !piece.empty()) {
            pieces.push_back(piece);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

} // namespace pathfront::scanning
