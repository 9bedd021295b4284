#include "ui/diagram/painting/content.h"

#include <QCoreApplication>

namespace pathfront::inline diagram {
namespace {

QString stateToolTip(const StateContent& state) {
    QString tip = QStringLiteral("<b>%1</b>").arg(state.name.toHtmlEscaped());
    if (state.initial) {
        tip += QStringLiteral("<br>") + QCoreApplication::translate("Diagram", "Initial state");
    }
    if (state.final) {
        tip += QStringLiteral("<br>") + QCoreApplication::translate("Diagram", "Final state");
    }
    if (state.kind != StateContent::Kind::Plain) {
        tip += QStringLiteral("<br>") + (state.kind == StateContent::Kind::Region
                                             ? QCoreApplication::translate("Diagram", "Region")
                                             : QCoreApplication::translate("Diagram", "Choice"));
    }
    if (state.collapsed) {
        tip += QStringLiteral("<br>") +
               QCoreApplication::translate("Diagram", "Collapsed; states inside: %1").arg(state.hiddenStates);
    }
    for (const auto& [word, statements] :
         {std::pair(u"entry", state.actions.entry), std::pair(u"exit", state.actions.exit)}) {
        if (!statements.isEmpty()) {
            tip += QStringLiteral("<br><i>%1</i> / %2").arg(word, statements.join(u"; ").toHtmlEscaped());
        }
    }
    return tip;
}

QString transitionToolTip(const DiagramContent& content, const TransitionContent& transition) {
    const LabelText& text = transition.text;
    QString rows;
    const auto addRow = [&rows](const QString& heading, const QString& value) {
        if (!value.isEmpty()) {
            rows += QStringLiteral("<tr><td><i>%1</i>&nbsp;&nbsp;</td><td style='white-space:%2'>%3</td></tr>")
                        .arg(heading, value.size() > 100 ? u"pre-wrap" : u"pre", value.toHtmlEscaped());
        }
    };
    const QString parameters = text.parameters.isEmpty() ? QString() : u'(' + text.parameters.join(u", ") + u')';
    addRow(text.timed ? QCoreApplication::translate("Diagram", "Time")
                      : QCoreApplication::translate("Diagram", "Input"),
           text.input + parameters);
    addRow(QCoreApplication::translate("Diagram", "Guard"), text.guard);
    addRow(QCoreApplication::translate("Diagram", "Action"), text.action.join(u'\n'));
    return QStringLiteral("<nobr><b>%1</b>&nbsp; %2</nobr><table>%3</table>")
        .arg(text.name.toHtmlEscaped(), endsText(content, transition).toHtmlEscaped(), rows);
}

} // namespace

QString endsText(const DiagramContent& content, const TransitionContent& transition) {
    const QString& several = transition.text.sources;
    const QString& source = content.states[transition.source].name;
    if (transition.stays) {
        return several.isEmpty() ? QCoreApplication::translate("Diagram", "stays in %1").arg(source)
                                 : QCoreApplication::translate("Diagram", "stays, %1").arg(several);
    }
    if (transition.leadsOut) {
        return source + u' ' + transition.text.note;
    }
    const auto textOf = [&](const ForkTarget& target) {
        const QString history = target.history == History::None ? QString() : QStringLiteral("history ");
        return (target.history == History::Deep ? QStringLiteral("deep ") : QString()) + history +
               content.states[target.state].name;
    };
    QStringList targets{textOf({transition.target, transition.history})};
    std::ranges::transform(transition.moreTargets, std::back_inserter(targets), textOf);
    return (several.isEmpty() ? source : several) + QStringLiteral(" → ") + targets.join(u", ");
}

QString toolTipOf(const DiagramContent& content, ElementId element) {
    if (const StateContent* state = content.state(element)) {
        return stateToolTip(*state);
    }
    const TransitionContent* transition = content.transition(element);
    return transition ? transitionToolTip(content, *transition) : QString();
}

} // namespace pathfront::inline diagram
