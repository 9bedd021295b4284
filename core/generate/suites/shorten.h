#pragma once

#include "core/generate/suites/initial_coverage.h"

// Shortening tours the goals that the initial coverage met again, in other orders, and keeps the tour with the fewest
// inputs and then the fewest tests. It is a multi-start heuristic of our own: the first tour follows the postman's
// order, the others are greedy in various styles, and each is trimmed. It makes 2 to 48 tours, and the fewer the more
// work the initial coverage took. A tour is given up at about twice that work, or twice the inputs.

namespace pathfront::inline generate {

struct Shortened {
    std::vector<Inputs> tests; ///< of the instrumented machine, trimmed
    std::int64_t evaluations = 0;
};

/// Only the wanted goals count. `report` is told the share that is done.
Shortened shorten(const InitialCoverage& initialCoverage, const std::vector<bool>& wanted, std::uint64_t seed, Job& job,
                  const std::function<void(double)>& report);

} // namespace pathfront::inline generate
