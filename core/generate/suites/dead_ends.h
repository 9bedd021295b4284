#pragma once

#include "core/generate/suites/initial_coverage.h"

// This looks for dead ends, by a method of our own. The candidates are the configurations nearest the start and those
// that the initial coverage's tests pass, so on a large model there may be others. A short search for a final state
// clears most of them. One that is left counts only with a proof: from the graph alone, from a search that ran out of
// configurations, or from reach() on a copy of the machine that starts there. The moves and the number of proofs have
// fixed budgets.

namespace pathfront::inline generate {

/// A configuration that can be reached, and from which it is proved that no final state can.
struct DeadEnd {
    Inputs inputs;             ///< that lead there
    std::vector<int> states;   ///< its own, then others that it leads to
    bool forAnyValues = false; ///< no transition that can fire leads from those states to a final one
};

/// At most one for each state, and none in a model without a final state. The initial coverage must be of the
/// transitions.
std::vector<DeadEnd> findDeadEnds(const InitialCoverage& initialCoverage, Job& job);

} // namespace pathfront::inline generate
