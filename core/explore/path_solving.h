#pragma once

#include "core/engine/inputs.h"
#include "core/explore/reach_target_set.h"

// These hand the solver the paths on which a search has come near a reach target, so that it chooses all their
// arguments at once. Each path goes on by the shortest way between states. A share multiplies how many are tried.

namespace pathfront::inline explore {

struct PathSolving {
    const std::shared_ptr<const MoveRules>& rules;
    std::span<const ReachTarget> reachTargets;
    const ReachTargetSet& wanted; ///< of those, with its distances worked out
    const std::vector<bool>& closed;
    const std::stop_token& stop;

    /// The inputs stay as they are, and the path's transitions follow them. With none, the path begins at the start.
    std::optional<Inputs> along(Inputs before, const std::vector<int>& path) const;
    /// Keeps all but the last inputs, ever fewer of them. The last few bytes can give a checksum any value.
    std::optional<Inputs> changingLastSteps(const Inputs& inputs, double share) const;
    /// For inputs that end in a reach target's state. Only the last that stored what the target reads goes to the
    /// solver, and those after it get new arguments one by one, so a long path costs no more than a short one.
    std::optional<Inputs> changingAWriter(const Inputs& inputs) const;
    /// Follows a path by one of the loops at its end, ever more times.
    std::optional<Inputs> repeatingAStep(const std::vector<int>& path, double share) const;

private:
    int stateAfter(std::span<const int> path, int from) const;
    /// Up to the reach target's own transition; nothing if the way does not lead to its state.
    std::optional<std::vector<int>> leadTo(ReachTarget reachTarget, std::vector<int> path, int from) const;
};

} // namespace pathfront::inline explore
