#pragma once

#include "core/analysis/slice.h"
#include "core/engine/inputs.h"
#include "core/explore/reach_target_set.h"

// Descent finds long preparations for one guard: counting, setting flags, typing a code. It is a best-first search on
// guard distance. A step that helps is repeated for as long as it does, and a wait is doubled. Three queues take turns.
// One is greedy, among configurations with a new value at their distance (Lipovetzky and Geffner, 2017). One goes
// breadth first from the best so far, which crosses a rise (Hoffmann and Nebel, 2001). One follows the states toward
// the goal, and the guards on the way. Work grows about linearly with the test's length, and ends when the best has
// not improved for a share of the budget.

namespace pathfront::inline explore {

struct Descended {
    std::optional<Inputs> witness;
    Inputs nearest; ///< without one, those that came nearest
    std::vector<Inputs> faults;
    std::int64_t work = 0; ///< steps
};

/// `wanted` must hold the reach targets, and the slice be theirs. The machine must start without a fault.
Descended descend(const std::shared_ptr<const MoveRules>& rules, std::span<const ReachTarget> reachTargets,
                  ReachTargetSet& wanted, const Slice& slice, std::int64_t budget, const std::stop_token& stop);

} // namespace pathfront::inline explore
