#include "core/formats/models/dot/dot.h"

#include "core/formats/import/scanning.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <algorithm>

namespace pathfront::inline formats {
namespace {

bool isRecord(const DotObject& node) {
    // Automata tools keep a record's label on a node that they draw as a double circle.
    const bool looksLikeOne = node["label"].startsWith(u'{') && node["label"].contains(u'|');
    return !node.htmlLabel && (looksLikeOne || node["shape"].endsWith(u"record", Qt::CaseInsensitive));
}

/// Graphviz reads character entities in every label. One that XML does not know stays as it is written.
QString withoutEntities(const QString& text) {
    static const QRegularExpression entity(QStringLiteral("&#?\\w+;"));
    return withMatchesReplaced(text, entity, [](const QRegularExpressionMatch& match) {
        QXmlStreamReader xml(QStringLiteral("<a>") +
                             match.captured().replace(QStringLiteral("&nbsp;"), QStringLiteral(" ")) +
                             QStringLiteral("</a>"));
        xml.readNextStartElement();
        const QString character = xml.readElementText();
        return xml.hasError() ? match.captured() : character;
    });
}

QString withoutMarkup(const QString& html) {
    static const QRegularExpression lineEnd(QStringLiteral("<(?:br|/tr|hr)\\b[^<>]*>"),
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression tag(QStringLiteral("<[^<>]*>"));
    return html.simplified()
        .replace(lineEnd, QStringLiteral("\n"))
        .replace(QStringLiteral("</td>"), QStringLiteral(" "), Qt::CaseInsensitive)
        .remove(tag);
}

QString withoutEscapes(const QString& label, const QString& name) {
    QString text;
    for (qsizetype at = 0; at < label.size(); ++at) {
        if (label[at] != u'\\' || at + 1 == label.size()) {
            text += label[at];
        } else if (const QChar escape = label[++at]; escape == u'N') {
            text += name;
        } else {
            text += QStringView(u"nlr").contains(escape) ? QChar(u'\n') : escape;
        }
    }
    return text;
}

QStringList drawnLines(const QString& label, const DotObject& object) {
    const QString text =
        object.htmlLabel ? withoutMarkup(label) : withoutEscapes(label, withoutEscapes(object.name, {}));
    QStringList lines;
    for (const QString& line : withoutEntities(text).split(u'\n')) {
        if (!line.trimmed().isEmpty()) {
            lines.append(line.trimmed());
        }
    }
    return lines;
}

/// What is written like a statement is code; the rest is the output of a Mealy or Moore machine.
ChartAction dotAction(const QString& text) {
    static const QRegularExpression code(QStringLiteral(R"([=;]|\w\(|\+\+|--|^emit\s)"));
    return {text.contains(code) ? ChartAction::Kind::Code : ChartAction::Kind::Output, text.toStdString(), 0, {}, {}};
}

/// Whether the line is an entry or exit action.
bool readStateAction(const QString& line, DotNodeLabel& label) {
    static const QRegularExpression action(QStringLiteral(R"(^(?:on\s*)?(entry|enter|do|exit)\s*[/:]\s*(.+))"),
                                           QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = action.match(line);
    if (match.hasMatch()) {
        (match.captured(1).toLower() == u"exit" ? label.exit : label.entry).push_back(dotAction(match.captured(2)));
    }
    return match.hasMatch();
}

void addMooreOutput(const QString& output, DotNodeLabel& label) {
    if (!output.isEmpty()) {
        label.entry.push_back(dotAction(output));
        label.isMoore = true;
    }
}

DotNodeLabel readRecord(const DotObject& node) {
    static const QRegularExpression field(QStringLiteral(R"(\s*(?:<([^<>]*)>)?((?:[^|{}\\]++|\\.)*+))"));
    DotNodeLabel label;
    QStringList others;
    const QString text = node["label"];
    for (const QRegularExpressionMatch& match : field.globalMatch(text)) {
        QStringList lines = drawnLines(match.captured(2), node);
        lines.removeIf([&](const QString& line) { return readStateAction(line, label); });
        if (lines.isEmpty()) {
            continue;
        }
        if (label.name.empty()) {
            label.name = lines.join(u' ').toStdString();
        } else if (match.capturedLength(1) > 0) {
            label.ports[match.captured(1).trimmed()] = lines.join(QStringLiteral(", "));
        } else {
            others.append(lines.join(u' '));
        }
    }
    addMooreOutput(others.size() == 1 ? others.front() : QString(), label);
    return label;
}

QStringList alternativesIn(const QString& text) {
    static const QRegularExpression separator(QStringLiteral(R"('[,|]'(*SKIP)(*F)|\s*[,|\n]\s*)"));
    static const QRegularExpression unlikeAName(QStringLiteral(R"(["\s()])"));
    const QStringList parts = text.split(separator, Qt::SkipEmptyParts);
    const bool areNames = std::ranges::none_of(parts, [](const QString& part) { return part.contains(unlikeAName); });
    return areNames ? parts : QStringList{text.simplified()};
}

void setEvents(const QStringList& events, ChartTransition& transition) {
    transition.events.clear();
    for (const QString& event : events) {
        transition.events.push_back(event.toStdString());
    }
}

ChartTransition umlTransition(const QString& text) {
    TransitionLabel label = parseLabel(text.toStdString());
    const QString action = QString::fromStdString(std::exchange(label.action, {}));
    ChartTransition transition;
    applyLabel(label, transition);
    if (!text.startsWith(u'"')) {
        setEvents(alternativesIn(QString::fromStdString(label.event)), transition);
    }
    if (!action.isEmpty()) {
        transition.actions.push_back(dotAction(action));
    }
    return transition;
}

/// Events, conditions and assignments, each on a line of its own. A label that only compares is an event: something
/// that the tester brings about.
ChartTransition unbracketedTransition(const QStringList& lines) {
    ChartTransition transition;
    QStringList events;
    QStringList conditions;
    for (QString line : lines) {
        if (!events.isEmpty() && isBareCondition(line)) {
            conditions.append(line);
        } else if (!events.isEmpty() && (line.contains(u'=') || line.contains(u'←') || !transition.actions.empty())) {
            line.chop(line.endsWith(u',') ? 1 : 0);
            transition.actions.push_back(dotAction(line.replace(u'←', u'=')));
        } else {
            events.append(line);
        }
    }
    setEvents(alternativesIn(events.join(u'\n')), transition);
    transition.guard =
        (conditions.size() > 1 ? u'(' + conditions.join(QStringLiteral(") && (")) + u')' : conditions.value(0))
            .toStdString();
    return transition;
}

} // namespace

bool isBareCondition(const QString& line) {
    static const QRegularExpression condition(QStringLiteral(R"([=!<>]=|&&|\|\||^!\w|[\w)]\s*[<>]\s*-?\w)"));
    return line.contains(condition);
}

QStringList dotLabelLines(const DotObject& object) {
    QStringList lines = drawnLines(object["label"], object);
    for (const char* other : {"xlabel", "taillabel", "headlabel"}) {
        lines = lines.isEmpty() ? drawnLines(object[other], object) : lines;
    }
    return lines;
}

DotNodeLabel readDotNodeLabel(const DotObject& node) {
    if (isRecord(node)) {
        return readRecord(node);
    }
    static const QRegularExpression moore(QStringLiteral(R"(^([\w.']+)\s*[/|]\s*([^/|]+)$)"));
    DotNodeLabel label;
    QStringList lines = dotLabelLines(node);
    lines.removeIf(
        [&](const QString& line) { return readStateAction(line, label) || line.count(u'-') == line.size(); });
    const QString name = lines.join(u' ');
    const QRegularExpressionMatch match = moore.match(name);
    const bool hasOutput = match.hasMatch() && name != node.name;
    label.name = (hasOutput ? match.captured(1) : name).toStdString();
    addMooreOutput(hasOutput ? match.captured(2) : QString(), label);
    return label;
}

std::vector<ChartTransition> readDotEdgeLabel(const DotObject& edge) {
    static const QRegularExpression mealy(QStringLiteral(R"(^[^/=;{}\[]+(\[.*\]\s*)?/\s*\S)"));
    static const QRegularExpression umlMark(QStringLiteral(R"([/\[])"));
    static const QRegularExpression wrapped(QStringLiteral(R"(\n(?=&&|\|\|)|(?<=&&|\|\|)\n)"));
    const QStringList lines =
        dotLabelLines(edge).join(u'\n').replace(wrapped, QStringLiteral(" ")).split(u'\n', Qt::SkipEmptyParts);
    // Automata learners put the output under the input, unstyled. Italics are a person's comment.
    const bool isLearned = edge.htmlLabel && !edge["label"].contains(u"<i>", Qt::CaseInsensitive);
    if (isLearned && lines.size() == 2 && !lines[0].contains(umlMark) && lines[1].indexOf(umlMark) != 0 &&
        !isBareCondition(lines[1])) {
        ChartTransition transition;
        setEvents(alternativesIn(lines[0]), transition);
        transition.actions = {dotAction(lines[1])};
        return {transition};
    }
    if (lines.size() > 1 && std::ranges::all_of(lines, [](const QString& line) { return line.contains(mealy); })) {
        std::vector<ChartTransition> transitions;
        std::ranges::transform(lines, std::back_inserter(transitions), umlTransition);
        return transitions;
    }
    const QString text = lines.join(u'\n');
    return {lines.size() <= 1 || text.contains(umlMark) ? umlTransition(text) : unbracketedTransition(lines)};
}

} // namespace pathfront::inline formats
