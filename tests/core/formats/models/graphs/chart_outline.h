#pragma once

#include "core/formats/import/chart.h"
#include "tests/core/formats/script/remark_outline.h"

#include <QStringList>

namespace pathfront::testing {

/// Code as it is, and outputs after `!`.
inline std::string actionOutline(const std::vector<ChartAction>& actions) {
    std::string text;
    for (const ChartAction& action : actions) {
        text += (action.kind == ChartAction::Kind::Output ? " !" : " /") + action.text;
    }
    return text;
}

/// "A>B go [guard] /action" for each transition.
inline QStringList transitionOutline(const Chart& chart) {
    QStringList lines;
    for (const ChartTransition& transition : chart.transitions) {
        std::string line = chart.states[transition.source].name + '>' + chart.states[transition.targets.at(0)].name;
        for (const std::string& event : transition.events) {
            line += (&event == &transition.events.front() ? " " : "|") + event;
        }
        line += transition.guard.empty() ? "" : " [" + transition.guard + ']';
        lines.append(QString::fromStdString(line + actionOutline(transition.actions)));
    }
    return lines;
}

inline std::string startName(const Chart& chart) {
    return chart.states[chart.initial.at(0)].name;
}

} // namespace pathfront::testing
