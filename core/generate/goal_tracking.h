#pragma once

#include "core/model/model.h"

#include <span>

// Goal tracking turns the user's own goals into conditions on the end of a step, which suites then watch and fronts aim
// for. It is the textbook product of a machine with a monitor. A sequence gets a variable that counts how many of its
// parts have happened in order; since a part is taken as early as it can be, the count is never too low. The result has
// a condition for each goal and each state in which a step that meets it can end.

namespace pathfront::inline generate {

/// That a step ends in a state of the core language, and a goal is met. It is looked at where inputless transitions
/// are.
struct GoalMoment {
    int state = 0;
    Expr condition;
};

struct GoalTracking {
    Model model;                                  ///< lowered, with the same inputs, states and declared transitions
    std::vector<std::vector<GoalMoment>> moments; ///< by goal
};

GoalTracking trackGoals(const Model& model, std::span<const OwnGoal> goals);

/// Why a goal is infeasible, once that is proved.
std::string whyNeverMet(const Model& model, const OwnGoal& goal);

} // namespace pathfront::inline generate
