#include "ui/panels/dependence/wording.h"

#include <QObject>
#include <QStringList>

namespace pathfront::inline panels {

QString sentenceOf(const Influence& link, const Model& model) {
    const QString name = QString::fromStdString(model.transitions[link.transition].name);
    if (link.kind == Influence::Kind::Target) {
        return QObject::tr("%1 is the target").arg(name);
    }
    const QString other = model.transitions[link.on].hidden ? QObject::tr("a wait")
                                                            : QString::fromStdString(model.transitions[link.on].name);
    const QString state = QString::fromStdString(model.states[model.transitions[link.on].source].name);
    QStringList variables;
    for (const int variable : link.variables) {
        variables << (!model.variables[variable].hidden ? QString::fromStdString(model.variables[variable].name)
                      : variable == model.tokensIssued  ? QObject::tr("the tokens issued")
                                                        : QObject::tr("the clock"));
    }
    variables.removeDuplicates();
    switch (link.kind) {
    case Influence::Kind::Data: return QObject::tr("%1 sets %2, which %3 reads").arg(name, variables.join(", "), other);
    case Influence::Kind::Control: return QObject::tr("%1 commits to %2, where %3 starts").arg(name, state, other);
    default: return QObject::tr("%1 is another way out of %2 than %3").arg(name, state, other);
    }
}

} // namespace pathfront::inline panels
