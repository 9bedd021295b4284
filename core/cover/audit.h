#pragma once

#include "core/cover/replay.h"

#include <stop_token>

namespace pathfront {

/// What some tests do for one criterion. Broken tests do nothing.
struct Audit {
    struct Entry {
        std::string name;
        ElementId element = 0;
        std::vector<int> tests; ///< that meet it, in order
    };

    std::vector<Entry> goals;
    int covered = 0;
    int negativeGoals = 0; ///< the last so many are inputs to be ignored, and not the criterion's own
    /// By test. All of these can go at once and no goal is lost; of two that do the same, it is the longer.
    std::vector<bool> addsNothing;
    std::string failure; ///< such as too many goals
};

/// If it is stopped, goals may be missed.
Audit audit(const MachineRef& machine, Criterion criterion, std::span<const Replay> tests,
            const std::stop_token& stop = {}, bool negative = false);

} // namespace pathfront
