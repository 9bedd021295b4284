#pragma once

#include "core/formats/import/chart.h"

namespace pathfront::inline formats {

/// The milliseconds in `5s`, `1.5 seconds` or `2 min`; 0 for anything else, and for a number without a unit.
std::int64_t durationIn(std::string_view text);

/// Makes a time-out of a transition whose one event is like `after(5s)` or `after 5 s`, and spells that one way.
void readDeadline(ChartTransition& transition);

} // namespace pathfront::inline formats
