#pragma once

#include "core/analysis/liveness.h"

// Smaller machines that can do all that a statechart can, so that what is infeasible in them is so in the statechart.

namespace pathfront::inline analysis {

/// A copy of a statechart with timers in which time does not pass, and `wait` becomes a plain input that makes any
/// state's next deadline fall due. It can do all that the statechart can, except meet a watch that reads the time.
/// The statechart must not have `now`.
Model withoutDurations(Model model);
/// The same, but its time passes in ticks, the longest of which every deadline is a multiple. What happens on one tick
/// may happen in any order, so that it misses no run (Henzinger, Manna and Pnueli, 1992). Nothing if a tick would be 1
/// ms, or if the deadlines are not all fixed.
std::optional<Model> withTimeInTicks(Model model);

/// Finds the regions, transitions and actions of a statechart that bear on whether one transition can fire. A slice of
/// the lowered machine would keep every region that has an event or a timer, since they all share its queue and its
/// wait.
class ChartSlicer {
public:
    /// The chart as written must outlive it.
    explicit ChartSlicer(const Model& chart);

    /// For each transition, and then for the actions of each state, whether it is kept.
    std::vector<bool> keptFor(int transition) const;
    /// Lowered, with the kept transitions in their order.
    Model sliceOf(const std::vector<bool>& kept) const;

private:
    void addLinksOfTransition(int index);
    void addLinksOfAction(int node, const Transition& holder, const Reads& reads);

    int nodeOfVariable(int variable) const { return parts_ + variable; }

    int nodeOfEvent(int input) const { return nodeOfVariable(static_cast<int>(chart_.variables.size())) + input; }

    const Model& chart_;
    int parts_;                           ///< transitions and states, which are the first nodes
    std::vector<std::vector<int>> needs_; ///< by node
};

} // namespace pathfront::inline analysis
