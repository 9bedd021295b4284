#include "core/formats/models/uml/diagram_labels.h"

#include "core/formats/models/reading/reading.h"
#include "core/model/print/printer.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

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

/// Matches strings too, so that what is in them is passed over.
QRegularExpression outsideStrings(const QString& pattern) {
    return QRegularExpression(pattern + QStringLiteral(R"(|"(?:[^"\\]++|\\.)*+")"),
                              QRegularExpression::UseUnicodePropertiesOption);
}

class UmlWordResolver {
public:
    UmlWordResolver(const Chart& chart, const std::map<std::string, int, std::less<>>& idsOfStates) {
        for (const auto& [id, state] : idsOfStates) {
            states_.emplace(id, chart.states[state].name);
        }
        for (const ChartState& state : chart.states) {
            states_.emplace(state.name, state.name);
        }
        for (const ChartTransition& arrow : chart.transitions) {
            events_.insert(arrow.events.begin(), arrow.events.end());
        }
    }

    /// Only where an operand starts, as `x in S` asks something else.
    void inGuard(std::string& guard) const {
        static const QRegularExpression test = outsideStrings(
            QStringLiteral(R"(((?:^|[(!&|]|\b(?:and|or)\b)\s*+(?:not\s++)?)in(?|\s*+\(([^()]++)\)|\s++([^()&|]+?)))"
                           R"((?=\s*+(?:$|[)&|])|\s++(?:and|or)\b))"));
        if (guard.find("in") == std::string::npos) {
            return;
        }
        const auto asked = [this](const QRegularExpressionMatch& match) {
            const std::string name = match.captured(2).trimmed().toStdString();
            const bool quoted = !name.empty() && endOfQuoted(name, 0) == name.size();
            const auto state = states_.find(quoted ? withoutQuotes(name) : name);
            return name.empty() || state == states_.end()
                       ? match.captured()
                       : QString(match.captured(1) +
                                 QString::fromStdString("active(" + printString(state->second) + ")"));
        };
        guard = withMatchesReplaced(QString::fromStdString(guard), test, asked).toStdString();
    }

    void inActions(std::vector<ChartAction>& actions) const {
        static const QRegularExpression send = outsideStrings(QStringLiteral(R"((^|; )\^([\w.]+))"));
        const auto sent = [this](const QRegularExpressionMatch& match) {
            if (!match.hasCaptured(2)) {
                return match.captured();
            }
            const bool isTaken = events_.contains(match.captured(2).toStdString());
            return QString(match.captured(1) + (isTaken ? QStringLiteral("raise ") : QString()) + match.captured(2));
        };
        for (ChartAction& action : actions) {
            if (action.kind == ChartAction::Kind::If) {
                inGuard(action.text);
                inActions(action.then);
            } else if (action.text.find('^') != std::string::npos) {
                action.text = withMatchesReplaced(QString::fromStdString(action.text), send, sent).toStdString();
            }
        }
    }

private:
    std::map<std::string, std::string> states_; ///< the name of the state that each word means
    std::set<std::string> events_;
};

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

std::string withSendsAsActions(std::string_view label) {
    static const QRegularExpression clause(
        QStringLiteral(R"(\G\^[^\W\d][\w.]*+(\((?:[^()]++|(?1))*+\))?(?=\s*+(?:$|[/^;\[])))"),
        QRegularExpression::UseUnicodePropertiesOption);
    std::string rest;
    std::string sends;
    std::size_t copied = 0;
    bool assigns = false; // after `=`, the mark is an operator
    for (std::size_t at = findOutside(label, "^=;"); at != std::string_view::npos;
         at = findOutside(label, "^=;", at + 1)) {
        if (label[at] != '^') {
            assigns = label[at] == '=';
        } else if (!assigns && at >= copied &&
                   (at == 0 || std::string_view(" /;])").find(label[at - 1]) != std::string_view::npos)) {
            const std::string send =
                clause.match(QString::fromUtf8(QByteArrayView(label.substr(at)))).captured().toStdString();
            if (!send.empty()) {
                rest += label.substr(copied, at - copied);
                sends += (sends.empty() ? "" : "; ") + send;
                copied = at + send.size();
            }
        }
    }
    rest += label.substr(copied);
    if (sends.empty()) {
        return rest;
    }
    rest.erase(rest.find_last_not_of("; ") + 1);
    const std::size_t slash = findOutside(rest, "/");
    return rest + (slash == std::string::npos ? " / " : slash + 1 == rest.size() ? " " : "; ") + sends;
}

void resolveUmlWords(Chart& chart, const std::map<std::string, int, std::less<>>& idsOfStates) {
    const UmlWordResolver resolver(chart, idsOfStates);
    for (ChartTransition& arrow : chart.transitions) {
        resolver.inGuard(arrow.guard);
        resolver.inActions(arrow.actions);
    }
    for (ChartState& state : chart.states) {
        resolver.inActions(state.entry);
        resolver.inActions(state.exit);
    }
}

} // namespace pathfront::inline formats
