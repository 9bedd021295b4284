#pragma once

#include "core/cover/survey.h"

namespace pathfront {

struct Shortened {
    std::vector<Inputs> tests; ///< of the instrumented machine, trimmed
    std::int64_t evaluations = 0;
};

/// Tours the wanted goals that a survey met again in other orders, and keeps the tour with the fewest inputs, then the
/// fewest tests. The dearer the survey was, the fewer tours it makes. `report` is told the share that is done.
Shortened shorten(const Survey& survey, const std::vector<bool>& wanted, std::uint64_t seed, Job& job,
                  const std::function<void(double)>& report);

} // namespace pathfront
