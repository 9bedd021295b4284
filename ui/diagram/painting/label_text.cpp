#include "ui/diagram/painting/label_text.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace pathfront::inline diagram {
namespace {

QString oneLine(const Declaration& declaration, Span span) {
    static const QRegularExpression stringOrComment(QStringLiteral(R"(("(?:\\.|[^"\\])*+")|//.*)"));
    QString code = QString::fromStdString(std::string(declaration.slice(span)));
    if (code.contains(u"//")) {
        code.replace(stringOrComment, QStringLiteral("\\1"));
    }
    return code.simplified();
}

QStringList statementTexts(const Declaration& transition, const std::vector<StatementSyntax>& statements) {
    const auto block = [&](const std::vector<StatementSyntax>& body) {
        return QStringLiteral("{ %1 }").arg(statementTexts(transition, body).join(u"; "));
    };
    QStringList texts;
    for (const StatementSyntax& statement : statements) {
        if (statement.kind == StatementSyntax::Kind::For) {
            const Span header{statement.names.front().span.begin, statement.operands.back().span.end};
            texts.append(QStringLiteral("for %1 %2").arg(oneLine(transition, header), block(statement.then)));
            continue;
        }
        if (statement.kind != StatementSyntax::Kind::If || statement.operands.empty()) {
            texts.append(oneLine(transition, statement.span));
            continue;
        }
        texts.append(
            QStringLiteral("if (%1) %2").arg(oneLine(transition, statement.operands[0].span), block(statement.then)));
        if (!statement.otherwise.empty()) {
            texts.back() += QStringLiteral(" else ") + block(statement.otherwise);
        }
    }
    return texts;
}

QString sourcesText(const Declaration& transition) {
    if (!transition.anySource && transition.moreSources.empty()) {
        return {};
    }
    QStringList names{QString::fromStdString(transition.source.text)};
    for (const Name& source : transition.moreSources) {
        names << QString::fromStdString(source.text);
    }
    const QString states =
        transition.anySource ? QCoreApplication::translate("Diagram", "any state") : names.join(u", ").simplified();
    return (transition.stays ? QCoreApplication::translate("Diagram", "in %1")
                             : QCoreApplication::translate("Diagram", "from %1"))
        .arg(states);
}

QString noteText(const Declaration& transition) {
    QStringList notes(transition.local.empty() ? 0 : 1, QStringLiteral("local"));
    for (const TargetSyntax& target : transition.targets) {
        if (target.otherwise) {
            notes << QStringLiteral("history else ") + QString::fromStdString(target.otherwise.text).simplified();
        }
    }
    return notes.join(u", ");
}

QString lettersAndDigitsOf(QString text) {
    return text.removeIf([](QChar each) { return !each.isLetterOrNumber(); });
}

/// Whether it is the kind of name that an import makes up. Of several regions, that names only the targets that move.
bool repeatsArrow(const LabelText& text, const Declaration& transition) {
    if (!text.name.contains(u'_') || (text.input.isEmpty() && text.guard.isEmpty() && text.action.isEmpty())) {
        return false;
    }
    const QString source = QString::fromStdString(transition.source.text);
    const QString target = source.contains(u'+') ? QString() : QString::fromStdString(transition.target.text);
    const QString arrow = lettersAndDigitsOf(source + text.input + target);
    const QString name = lettersAndDigitsOf(text.name);
    return name == arrow || name == arrow + QStringLiteral("else") ||
           name.startsWith(source.contains(u'+') ? arrow : arrow + QStringLiteral("if"));
}

} // namespace

void addStateAction(StateActions& actions, const Declaration& action) {
    (action.isExit ? actions.exit : actions.entry) += statementTexts(action, action.action);
}

LabelReader::LabelReader(const SyntaxTree& tree) {
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->kind == DeclarationKind::Input) {
            inputs_.emplace(entry->name.text, entry.declaration.get());
        } else if (entry->kind == DeclarationKind::Variable) {
            variables_.insert(entry->name.text);
        }
    }
}

LabelText LabelReader::read(const Declaration& transition) const {
    LabelText text;
    text.name = QString::fromStdString(transition.name.text).simplified();
    text.input = QString::fromStdString(transition.input.text).simplified();
    if (transition.after) {
        text.timed = true;
        text.input = (transition.isWithin ? QStringLiteral("within ") : QStringLiteral("after ")) +
                     oneLine(transition, transition.after->span);
    }
    if (!transition.whenDone.empty()) {
        text.input = QStringLiteral("when done");
    }
    text.sources = sourcesText(transition);
    text.note = noteText(transition);
    text.guard = oneLine(transition, transition.guardText);
    text.action = statementTexts(transition, transition.action);
    text.nameRepeatsArrow = repeatsArrow(text, transition);
    QStringList stored;
    if (const auto input = inputs_.find(transition.input.text); transition.input && input != inputs_.end()) {
        for (const FieldSyntax& parameter : input->second->fields) {
            text.parameters.append(QString::fromStdString(parameter.name.text));
            if (variables_.contains(parameter.name.text)) {
                stored.append(text.parameters.back());
            }
        }
    }
    if (!stored.isEmpty()) {
        text.action.prepend(QCoreApplication::translate("Diagram", "store %1").arg(stored.join(u", ")));
    }
    return text;
}

} // namespace pathfront::inline diagram
