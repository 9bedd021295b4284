#include "ui/canvas/drawing/completion.h"

#include "core/edit/lines.h"
#include "core/model/print/printer.h"
#include "ui/document/declared_names.h"

#include <QRegularExpression>

namespace pathfront::inline canvas {
namespace {

QStringList spelled(QStringList names) {
    for (QString& name : names) {
        name = QString::fromStdString(printName(name.toStdString()));
    }
    return names;
}

QStringList valueNames(const SyntaxTree& tree, const QString& input) {
    QStringList names;
    if (const auto* declared = findDeclared(tree, DeclarationKind::Input, input.toStdString())) {
        for (const FieldSyntax& parameter : (*declared)->fields) {
            names << QString::fromStdString(parameter.name.text);
        }
    }
    for (const auto kind : {DeclarationKind::Variable, DeclarationKind::Constant, DeclarationKind::Function}) {
        names << namesOf(tree, kind);
    }
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        for (const Name& member : entry->members) {
            names << QString::fromStdString(member.text);
        }
    }
    names.removeDuplicates();
    return names;
}

} // namespace

QStringList matching(const QStringList& words, const QString& typed) {
    QStringList found = words.filter(typed, Qt::CaseInsensitive);
    std::ranges::stable_sort(found, {}, [&](const QString& word) {
        return word == typed ? 0 : word.startsWith(typed, Qt::CaseInsensitive) ? 1 : 2;
    });
    return found;
}

Suggestions labelSuggestions(const SyntaxTree& tree, const QString& typed) {
    static const QRegularExpression firstWord(QStringLiteral("\\w+"), QRegularExpression::UseUnicodePropertiesOption);
    qsizetype start = typed.size();
    while (start > 0 && (typed[start - 1].isLetterOrNumber() || typed[start - 1] == u'_')) {
        --start;
    }
    const QString word = typed.mid(start);
    const QString before = typed.left(start).trimmed();
    QStringList names;
    if (before.isEmpty()) {
        names = spelled(namesOf(tree, DeclarationKind::Input));
        if (!word.isEmpty() && QStringLiteral("after").startsWith(word)) {
            names << QStringLiteral("after");
        }
    } else if (before == u"after") {
        names = word.isEmpty() || !word.front().isDigit() ? namesOf(tree, DeclarationKind::Constant) : QStringList();
    } else if (before.endsWith(u"emit")) {
        names = spelled(namesOf(tree, DeclarationKind::Output));
    } else if (!word.isEmpty() && !word.front().isDigit() && before.count(u'"') % 2 == 0 &&
               (before.contains(u'[') || before.contains(u'/'))) {
        names = valueNames(tree, firstWord.match(before).captured());
        if (before.endsWith(u'/') || before.endsWith(u';') || before.endsWith(u'{')) {
            names << QStringLiteral("emit");
        } else if (before.endsWith(u'[') && !before.contains(u'/')) {
            names << QStringLiteral("else");
        }
    }
    names = matching(names, word);
    return {start, names == QStringList(word) ? QStringList() : names};
}

} // namespace pathfront::inline canvas
