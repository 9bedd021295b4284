#include "core/formats/models/uml/diagram_labels.h"

#include "core/formats/models/reading/reading.h"

#include <QRegularExpression>

#include <algorithm>

namespace pathfront::inline formats {
namespace {

QString shownMarkup(const QRegularExpressionMatch& match) {
    if (match.hasCaptured(u"kept")) {
        return QStringLiteral("\\");
    }
    if (match.hasCaptured(u"break")) {
        return QStringLiteral("\n");
    }
    if (match.hasCaptured(u"name")) {
        const QStringList names = QStringLiteral("quot amp lt gt apos nbsp colon semi num").split(u' ');
        return QStringLiteral("\"&<>' :;#").at(names.indexOf(match.captured(u"name")));
    }
    const char32_t code =
        match.hasCaptured(u"hex") ? match.captured(u"hex").toUInt(nullptr, 16) : match.captured(u"decimal").toUInt();
    return code == 0 ? QString() : QString::fromUcs4(&code, 1);
}

std::string_view withoutBraces(std::string_view text) {
    text = withoutMargins(text);
    const bool wrapped = text.starts_with('{') && findOutside(text, "}", 1) == text.size() - 1;
    return wrapped ? withoutMargins(text.substr(1, text.size() - 2)) : text;
}

} // namespace

std::string shownText(std::string_view source) {
    if (source.find_first_of("\\<#&") == std::string_view::npos) {
        return std::string(withoutMargins(source));
    }
    static const QRegularExpression markup(
        QStringLiteral(R"((?<kept>\\\\)|(?<break>\\[nlr]|<br ?/?>)|<U\+(?<hex>[0-9A-F]{4,5})>|&?#(?<decimal>\d{1,6});)"
                       R"(|[&#](?<name>quot|amp|lt|gt|apos|nbsp|colon|semi|num);)"
                       R"(|</?(?:[biu]|em|strong|code|small)>|</?(?:color|size|font|back)(?:[: ][^<>]{1,60})?>)"));
    return withMatchesReplaced(QString::fromUtf8(QByteArrayView(source)), markup, shownMarkup).trimmed().toStdString();
}

std::string usualLabel(std::string_view source) {
    std::string text = shownText(source);
    // A call on a line of its own, under the event, is its action.
    static const QRegularExpression callBelow(QStringLiteral(R"(^\w+ *\n *[\w.]+\([^\n]*\);?$)"));
    if (text.find('\n') != std::string::npos && callBelow.match(QString::fromStdString(text)).hasMatch()) {
        text[text.find('\n')] = '/';
    }
    std::ranges::replace(text, '\n', ' ');
    std::string_view rest = text;
    if (rest.starts_with("<<") && rest.find(">>") != std::string_view::npos) {
        reading::takeThrough(rest, ">>", 0);
    }
    const std::size_t open = findOutside(rest, "[{/");
    if (open == std::string_view::npos || rest[open] == '/') {
        return std::string(rest);
    }
    const std::size_t close = findOutside(rest, rest[open] == '[' ? "]" : "}", open + 1);
    if (close == std::string_view::npos) {
        return std::string(rest);
    }
    const std::string event(rest.substr(0, open));
    const std::string_view inner = withoutBraces(rest.substr(open + 1, close - open - 1));
    std::string_view after = withoutMargins(rest.substr(close + 1));
    // UML writes a constraint in braces, and programmers a block of statements.
    if (rest[open] == '{' && after.empty() && (inner.ends_with(')') || inner.ends_with(';'))) {
        return event + " / " + std::string(inner);
    }
    const std::string guard = " [" + std::string(inner == "-" ? "" : inner) + "] ";
    if (reading::take(after, "->") || (rest[open] == '{' && !after.starts_with('/'))) {
        const std::size_t end = after.starts_with('{') ? findOutside(after, "}", 1) : std::string_view::npos;
        return event + guard + "/ " + std::string(end == std::string_view::npos ? after : after.substr(1, end - 1));
    }
    return event + guard + std::string(after);
}

} // namespace pathfront::inline formats
