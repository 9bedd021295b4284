#pragma once

#include "core/cover/survey.h"

namespace pathfront {

/// A configuration that can be reached, and from which it is proved that no final state can.
struct DeadEnd {
    Inputs inputs;             ///< that lead there
    std::vector<int> states;   ///< its own, then others that it leads to
    bool forAnyValues = false; ///< no transition that can fire leads from those states to a final one
};

/// At most one for each state, and none in a model without a final state. It looks at the configurations nearest the
/// start and at those of the survey's tests, so on a large model there may be others. The survey is of the transitions.
std::vector<DeadEnd> findDeadEnds(const Survey& survey, Job& job);

} // namespace pathfront
