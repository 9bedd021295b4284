#pragma once

#include "core/formats/import/chart.h"

namespace pathfront::inline formats {

/// `event(parameters) [guard] / action`, where every part may be missing.
struct TransitionLabel {
    std::string event;
    std::vector<ChartVariable> parameters;
    std::string guard;
    std::string action;
};

/// Any text is a label. Brackets nest, strings may hold `/` and `]`, and an event in double quotes loses them.
/// Parameters are written `p`, `p: type` or `type p`; other text in round brackets stays part of the event's name.
TransitionLabel parseLabel(std::string_view text, int line = 0);

/// Gives a transition the label's event, parameters, guard and action, the last as Code on the transition's line.
void applyLabel(const TransitionLabel& label, ChartTransition& transition);

/// The milliseconds in `5s`, `1.5 seconds` or `2 min`; 0 for anything else, and for a number without a unit.
std::int64_t durationIn(std::string_view text);

/// Makes a time-out of a transition whose one event is like `after(5s)` or `after 5 s`, and spells that one way.
void readDeadline(ChartTransition& transition);

/// A label has one slash, before its action, so `stop()/quit()/abort()` lists events. In a chart that has such a list,
/// `stop()/quit()` is one too if both are events elsewhere.
void resolveEventLists(Chart& chart);

} // namespace pathfront::inline formats
