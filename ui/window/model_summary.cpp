#include "ui/window/model_summary.h"

#include "ui/widgets/controls.h"
#include <algorithm>

namespace pathfront::inline window {

QString sizeSummary(const Model& model) {
    const auto states = std::ranges::count_if(model.written().states,
                                              [](const State& state) { return state.kind != State::Kind::Region; });
    return counted(states, QObject::tr("%1 state"), QObject::tr("%1 states")) + QStringLiteral(" · ") +
           counted(model.declaredTransitions(), QObject::tr("%1 transition"), QObject::tr("%1 transitions"));
}

QString openingComment(const SyntaxTree& syntax) {
    QString comment;
    for (const SyntaxTree::Entry& entry : syntax.entries()) {
        if (entry->kind == DeclarationKind::Blank) {
            for (const QString& line : QString::fromStdString(entry->text).split(u'\n')) {
                comment += line.section(QStringLiteral("//"), 1) + u' ';
            }
        } else if (entry->kind != DeclarationKind::Header && entry->kind != DeclarationKind::Title &&
                   entry->kind != DeclarationKind::Otherwise) {
            break;
        }
    }
    return comment.simplified();
}

} // namespace pathfront::inline window
