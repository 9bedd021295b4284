#pragma once

#include "tests/app/verdicts/exhaustive.h"

// What a random model allows and which of its goals can be met, worked out without the product's code for either. The
// model's text is rewritten, so that each condition is the guard of a transition on an input of its own.

namespace pathfront::testing {

class Referee {
public:
    /// `small` is the same model with few enough arguments to explore.
    Referee(const std::string& text, const std::string& small);

    /// Whether the model allows each input of a test.
    bool allows(const Trace& trace) const;

    /// Whether some inputs meet a goal; nothing if this cannot tell. `all` explores the model as it was given.
    std::optional<bool> canMeet(const Model& model, const OwnGoal& goal, const Exploration& all) const;

private:
    bool isUnspecified_ = false;
    MachineRef unrestricted_;
    std::string withGoalsAsGuards_;
};

} // namespace pathfront::testing
