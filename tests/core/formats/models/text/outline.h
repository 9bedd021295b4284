#pragma once

#include "core/formats/import/chart.h"
#include "tests/core/formats/script/remark_outline.h"

#include <QStringList>

namespace pathfront::testing {

inline std::string pathOf(const Chart& chart, int state) {
    const int parent = chart.states[state].parent;
    return (parent < 0 ? "" : pathOf(chart, parent) + ".") + chart.states[state].name;
}

/// A line `Outer.Inner > Target : event [guard] / action` for each transition.
inline QStringList arrowsOf(const Chart& chart) {
    QStringList lines;
    for (const ChartTransition& arrow : chart.transitions) {
        std::string line = pathOf(chart, arrow.source);
        for (const int target : arrow.targets) {
            line += " > " + pathOf(chart, target);
        }
        line += arrow.events.empty() ? "" : " : " + arrow.events.front();
        line += arrow.guard.empty() ? "" : " [" + arrow.guard + "]";
        for (const ChartAction& action : arrow.actions) {
            line += " / " + action.text;
        }
        lines << QString::fromStdString(line);
    }
    return lines;
}

} // namespace pathfront::testing
