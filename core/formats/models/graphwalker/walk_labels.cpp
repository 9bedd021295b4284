#include "core/formats/models/graphwalker/walk_labels.h"

#include "core/formats/import/label.h"
#include "core/formats/models/graphwalker/script_text.h"

#include <QRegularExpression>

namespace pathfront::inline formats {
namespace {

/// A label whose keywords are taken out one by one.
class KeywordLabel {
public:
    explicit KeywordLabel(const QString& label) : text_(label), masked_(maskedScript(label)) {
        for (qsizetype at = 0; at < text_.size(); ++at) {
            text_[at] = masked_[at] == u' ' ? QChar(u' ') : text_[at];
        }
    }

    /// Blanks each match, and gives its first group.
    QStringList take(const QRegularExpression& keyword) {
        QStringList values;
        const QString searched = masked_;
        for (const QRegularExpressionMatch& match : keyword.globalMatch(searched)) {
            values.append(text_.mid(match.capturedStart(1), match.capturedLength(1)).trimmed());
            for (QString* text : {&text_, &masked_}) {
                std::fill_n(text->begin() + match.capturedStart(), match.capturedLength(), u' ');
            }
        }
        return values;
    }

    void takeCommonKeywords(WalkElement& element) {
        static const QRegularExpression blocked(QStringLiteral(R"(\b(BLOCKED)\b)"));
        static const QRegularExpression requirements(QStringLiteral(R"(\bREQTAG\s*[=:]((?:,\s*|[^\n\[])*+))"));
        element.blocked = !take(blocked).isEmpty();
        for (QString tag : take(requirements).join(u',').split(u',', Qt::SkipEmptyParts)) {
            element.requirements.push_back(tag.remove(u'"').trimmed().toStdString());
        }
    }

    std::string rest() const { return text_.trimmed().toStdString(); }

private:
    QString text_;
    QString masked_;
};

} // namespace

void readVertexLabel(const QString& label, WalkVertex& vertex, WalkModel& model) {
    static const QRegularExpression shared(QStringLiteral(R"(\bSHARED\s*:\s*(\S+))"));
    static const QRegularExpression init(QStringLiteral(R"(\bINIT\s*:([\s\S]*;|.*))"));
    static const QRegularExpression action(QStringLiteral(R"(/([\s\S]*;))"));
    KeywordLabel parts(label);
    vertex.sharedState = parts.take(shared).value(0).toStdString();
    parts.takeCommonKeywords(vertex);
    for (const QString& code : parts.take(init)) {
        model.actions.push_back(code.toStdString());
    }
    for (const QString& code : parts.take(action)) {
        vertex.actions.push_back(code.toStdString());
    }
    vertex.name = QString::fromStdString(parts.rest()).simplified().toStdString();
}

void readEdgeLabel(const QString& label, WalkEdge& edge) {
    // At the start of a line or after a label's other parts, but not as a statement or a comparison.
    static const QRegularExpression weight(
        QStringLiteral(R"(\b(?:weight|dependency)\s*=\s*([\d.]++)(?!\s*[-+*;\]&|)]))"),
        QRegularExpression::CaseInsensitiveOption);
    KeywordLabel parts(label);
    edge.weighted = !parts.take(weight).isEmpty();
    parts.takeCommonKeywords(edge);
    TransitionLabel rest = parseLabel(parts.rest(), edge.line);
    edge.name = rest.event;
    edge.parameters = std::move(rest.parameters);
    edge.guard = rest.guard;
    edge.actions = {rest.action};
}

} // namespace pathfront::inline formats
