#pragma once

#include "core/generate/suites/replay.h"

#include <stop_token>

namespace pathfront::inline generate {

/// What some tests do for one criterion. Broken tests do nothing.
struct CoverageReport {
    struct Entry {
        std::string name;
        ElementId element = 0;
        std::vector<int> tests; ///< that meet it, in order
    };

    std::vector<Entry> goals;
    int covered = 0;
    int negativeGoals = 0; ///< the last so many are inputs to be ignored, and not the criterion's own
    /// By test, a number for each thing that it is worth keeping for: a goal, or that an output shows a mutant or a
    /// deadline.
    std::vector<std::vector<int>> merits;

    std::string failure; ///< such as too many goals
};

/// If it is stopped, goals may be missed. The goal of `complete` is met by the tests that a guarantee with this basis
/// rests on, while it stands; no proof is made again. A margin moves the goals at deadlines.
CoverageReport coverageReport(const MachineRef& machine, Criterion criterion, std::span<const Replay> tests,
                              const std::stop_token& stop = {}, bool negative = false, const GuaranteeBasis& basis = {},
                              std::int64_t margin = 0);

/// By test, whether it adds nothing to any of the coverage reports, nor to the inputs that must be ignored. All of
/// those can go at once and no goal is lost; of two that do the same, it is the longer. Only unchanged tests count, and
/// none is named if a report failed.
std::vector<bool> redundantTests(const MachineRef& machine,
                                 std::span<const std::shared_ptr<const CoverageReport>> coverageReports,
                                 std::span<const Replay> tests);

} // namespace pathfront::inline generate
