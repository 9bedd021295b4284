#pragma once

#include "core/model/model.h"

// Where a model resets a variable before its next use, a system often resets it after each last use instead, and may
// forget one of those places. A missed reset is therefore a mutant for each way into the state that the resetting
// transition leaves. The analysis is our own, and takes time linear in the transitions and the resets that it gives.

namespace pathfront::inline generate {

struct MissedReset {
    int transition = 0;
    int statement = 0; ///< of its action, which gives a variable a fixed value
};

/// By transition, the resets that may be missed after it. The model is as written. A statechart has none.
std::vector<std::vector<MissedReset>> missedResetsIn(const Model& model);

} // namespace pathfront::inline generate
