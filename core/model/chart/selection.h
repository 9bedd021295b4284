#pragma once

#include "core/model/model.h"

#include <map>
#include <span>

// Which of a statechart's transitions on one trigger fire together. This is SCXML's selectTransitions() with its
// removal of conflicts, as straight code whose size is linear in the transitions. They are tried inner states first,
// and a region takes the first that is enabled, unless every active state inside its source already has one. Two
// conflict if their domains are nested, and since the states inside a domain have consecutive numbers, one variable
// says how far the domains taken so far reach.

namespace pathfront::inline model {

/// Whether any two of some transitions as written, which have one trigger, can fire at once.
bool mayFireTogether(const Model& written, std::span<const int> transitions);

class Selection {
public:
    /// The first model is the one as written, and the second gets the variables.
    Selection(const Model& written, Model& model) : written_(written), model_(model) {}

    /// The transitions are in the order tried, and each has the condition under which it is enabled.
    std::vector<Statement> choosing(std::span<const int> transitions, std::span<const Expr> enabled);
    Expr isChosen(int transition);
    /// Leaves all variables as they were before choosing().
    std::vector<Statement> forgetting(std::span<const int> transitions);

private:
    Expr choiceIn(int state);
    std::vector<bool> mayBePreEmpted(std::span<const int> transitions) const;

    const Model& written_;
    Model& model_;
    std::map<int, Expr> choices_; ///< by place: 0, 1 more than the transition taken, or -1 if no other may be
    std::optional<Expr> reach_;
};

} // namespace pathfront::inline model
