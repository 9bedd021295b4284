#pragma once

#include "core/analysis/slice.h"
#include "core/explore/argument_finder.h"
#include "core/explore/descent/guard_distance.h"

namespace pathfront::inline explore {

/// Of a transition's guard with those that must fail before it, or of a watch.
std::unique_ptr<GuardDistance> guardDistanceOf(const MoveRules& rules, ReachTarget reachTarget);

/// The inputs that a descent tries in a configuration. Unlike a move graph's, their arguments aim at one guard.
class DescentSteps {
public:
    /// The reach targets and the slice must outlive it.
    DescentSteps(const std::shared_ptr<const MoveRules>& rules, std::span<const ReachTarget> reachTargets,
                 const Slice& slice, const std::stop_token& stop);

    Inputs from(const Configuration& here, const GuardDistance::Hints& hints);

    std::int64_t trials() const { return finder_.trials(); }

private:
    void addAll(const MoveRules::Reaction& reaction, const Configuration& here, const GuardDistance::Hints& hints,
                Inputs& all);
    void add(int input, const Cells& arguments, const Cells& variables, Inputs& all) const;
    std::vector<Cells> aimed(int transition, const Cells& base, const GuardDistance::Hints& hints) const;

    const MoveRules& rules_;
    const Machine& machine_;
    std::span<const ReachTarget> reachTargets_;
    const Slice& slice_;
    Executor executor_;
    ArgumentFinder finder_;
};

} // namespace pathfront::inline explore
