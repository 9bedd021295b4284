#pragma once

#include "core/generate/suites/initial_coverage.h"

namespace pathfront::inline generate {

/// A configuration that can be reached, and from which it is proved that no final state can.
struct DeadEnd {
    Inputs inputs;             ///< that lead there
    std::vector<int> states;   ///< its own, then others that it leads to
    bool forAnyValues = false; ///< no transition that can fire leads from those states to a final one
};

/// At most one for each state, and none in a model without a final state. It looks at the configurations nearest the
/// start and at those of the survey's tests, so on a large model there may be others. The survey is of the transitions.
std::vector<DeadEnd> findDeadEnds(const InitialCoverage& initialCoverage, Job& job);

} // namespace pathfront::inline generate
