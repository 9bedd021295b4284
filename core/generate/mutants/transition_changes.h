#pragma once

#include "core/generate/mutants/mutation_operators.h"

// Changes of where and when a transition leads, with its guard and action as they are.

namespace pathfront::inline generate {

/// Nothing stands for dropping the transition.
using TransitionChange = Change<std::optional<Transition>>;

/// Leads a transition to every other state. Where that would make too many mutants, it takes its source, the state
/// after its target, and then those that are most like its target, since what tells those apart tells most others too.
class WrongTargets {
public:
    static constexpr std::size_t kMost = 60'000; ///< of one model, and fewer of a very large one
    static constexpr std::size_t kMostWithVariables = 6000;
    static constexpr std::size_t kMostInAChart = 400;

    /// The model is as written, and must outlive it.
    explicit WrongTargets(const Model& model);

    std::vector<TransitionChange> changesOf(const Transition& transition) const;

private:
    std::vector<int> statesFor(const Transition& transition) const;

    const Model& model_;
    std::vector<int> order_;
    std::vector<int> ranks_; ///< by state, its place in that order
    std::size_t most_ = 0;   ///< for one transition
};

std::vector<TransitionChange> changesOfHistory(const Model& model, const Transition& transition);
/// `hasDeadlines` is of its source.
std::vector<TransitionChange> changesOfTiming(const Model& model, const Transition& transition, bool hasDeadlines);

} // namespace pathfront::inline generate
