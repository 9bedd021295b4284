#pragma once

#include "core/generate/fronts/target_goal.h"
#include "core/generate/suites/tour.h"

// This is the `tour` part of the guided search, which finds the thorough end of a front on a large model. It is a
// suite's tour, kept to one test and to the transitions that affect the target. One follows the postman's order and
// the others are greedy; some fire the target first, and one leaves it to the last, in case no way leads on from it.
// Each leg has budgets::kMovesOfFrontTourLeg moves.

namespace pathfront::inline generate {

/// Safe to share between threads.
class GuidedTours {
public:
    static constexpr int kStyles = 4;

    GuidedTours(std::shared_ptr<const MoveRules> rules, std::vector<bool> closed, int maxLength);

    /// `approach` fires the target, and `style` is below kStyles.
    Inputs tourFor(const TargetGoal& goal, const Inputs& approach, int style, std::uint64_t seed,
                   const std::stop_token& stop) const;

private:
    GoalSet transitions_;
    TourContext context_;
};

} // namespace pathfront::inline generate
