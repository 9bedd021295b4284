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

} // namespace pathfront::inline formats
