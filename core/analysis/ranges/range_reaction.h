#pragma once

#include "core/analysis/ranges/range_evaluator.h"

#include <functional>

namespace pathfront::inline analysis {

/// Tries the transitions that leave a state on ranges of values, as the executor would on single ones: the inputless
/// ones first, and each only where those before it on its input fail.
class RangeReaction {
public:
    /// Gets the runs in which a transition's guard holds, and an evaluator for its action.
    using Enabled = std::function<void(int transition, RangeEvaluator& evaluator, RangeStore& store)>;

    /// Both must outlive it.
    RangeReaction(const Machine& machine, const RangeCodes& codes);

    /// The transitions that leave a state, the inputless ones first.
    const std::vector<int>& leaving(int state) const { return byInput_[state]; }

    /// `faults` is by transition, and gets those that may happen. It may be null.
    void react(int state, RangeStore atRest, std::vector<std::vector<Fault>>* faults, const Enabled& enabled) const;

private:
    /// Whether some of the runs are within the bounds of a transition's guard on the variables.
    bool isWithinBounds(int transition, const RangeStore& store) const;
    RangeEvaluator::Split splitByBounds(int transition, const RangeStore& store) const;

    const Model& model_;
    const RangeCodes& codes_;
    std::vector<std::vector<int>> byInput_;
};

} // namespace pathfront::inline analysis
