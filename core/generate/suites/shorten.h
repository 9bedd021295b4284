#pragma once

#include "core/generate/suites/initial_coverage.h"

namespace pathfront::inline generate {

struct Shortened {
    std::vector<Inputs> tests; ///< of the instrumented machine, trimmed
    std::int64_t evaluations = 0;
};

/// Tours the wanted goals that a survey met again in other orders, and keeps the tour with the fewest inputs, then the
/// fewest tests. The dearer the survey was, the fewer tours it makes. `report` is told the share that is done.
Shortened shorten(const InitialCoverage& initialCoverage, const std::vector<bool>& wanted, std::uint64_t seed, Job& job,
                  const std::function<void(double)>& report);

} // namespace pathfront::inline generate
