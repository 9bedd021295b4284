#include "core/formats/import/scanning.h"

#include <QString>

#include <algorithm>
#include <cctype>

namespace pathfront::inline formats {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\f\v";

} // namespace

std::string_view withoutMargins(std::string_view text) {
    const std::size_t first = text.find_first_not_of(kBlanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; });
    return lower;
}

std::string onOneLine(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text)).simplified().toStdString();
}

QString withMatchesReplaced(const QString& text, const QRegularExpression& pattern,
                            const std::function<QString(const QRegularExpressionMatch&)>& replacement) {
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.mid(done, match.capturedStart() - done) + replacement(match);
        done = match.capturedEnd();
    }
    return result + text.mid(done);
}

std::size_t endOfQuoted(std::string_view text, std::size_t at) {
    const char mark = text[at];
    const bool follows =
        at > 0 && (std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0 || text[at - 1] == '\\');
    if ((mark != '"' && mark != '\'') || follows) {
        return at;
    }
    for (std::size_t i = at + 1; i < text.size() && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1) {
        if (text[i] == mark) {
            return i + 1;
        }
    }
    return at;
}

std::string withoutQuotes(std::string_view quoted) {
    const QString source = QString::fromUtf8(quoted.data() + 1, std::ssize(quoted) - 2);
    QString text;
    for (qsizetype i = 0; i < source.size(); ++i) {
        if (source[i] != '\\' || i + 1 == source.size()) {
            text += source[i];
            continue;
        }
        const QChar escaped = source[++i];
        bool isCode = false;
        const ushort code = escaped == 'u' ? source.mid(i + 1, 4).toUShort(&isCode, 16) : 0;
        const qsizetype control = QStringView(u"bfnrt").indexOf(escaped);
        text += isCode ? QChar(code) : control >= 0 ? QStringView(u"\b\f\n\r\t")[control] : escaped;
        i += isCode ? 4 : 0;
    }
    return text.toStdString();
}

std::size_t findOutside(std::string_view text, std::string_view wanted, std::size_t from) {
    int depth = 0;
    for (std::size_t i = from; i < text.size(); i = std::max(i + 1, endOfQuoted(text, i))) {
        const char c = text[i];
        if (depth == 0 && wanted.find(c) != std::string_view::npos) {
            return i;
        }
        depth += c == '(' || c == '[' || c == '{' ? 1 : 0;
        depth -= depth > 0 && (c == ')' || c == ']' || c == '}') ? 1 : 0;
    }
    return std::string_view::npos;
}

std::vector<std::string_view> splitOutside(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(findOutside(text, separators, at), text.size());
        if (const std::string_view part = withoutMargins(text.substr(at, end - at)); !part.empty()) {
            parts.push_back(part);
        }
        at = end + 1;
    }
    return parts;
}

} // namespace pathfront::inline formats
