#pragma once

#include "core/analysis/clock_comparisons.h"
#include "core/engine/simulation.h"

#include <QString>

namespace pathfront::inline panels {

/// The times of a simulation where it now stands, in ms.
struct ClockReading {
    struct Deadline {
        int transition = -1; ///< of a time-out
        std::int64_t left = 0;
        Span comparison; ///< or else the one with `now` that changes then
    };

    std::int64_t inState = 0; ///< of a flat model
    std::int64_t total = 0;
    std::vector<Deadline> ahead; ///< the nearest first
};

/// Worked out from the steps, since the machine itself forgets any time that no deadline depends on.
ClockReading readClock(const Simulation& simulation, const ClockComparisons& comparisons);

/// "14min 59s 999ms"
QString spelledTime(std::int64_t milliseconds);
/// Reads `90s`, `1.5h` or what spelledTime() writes. Throws InputError.
std::int64_t parseTime(const QString& text);

} // namespace pathfront::inline panels
