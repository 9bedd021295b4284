#pragma once

#include "core/model/model.h"

#include <span>

// A hazard is the condition under which a division, a shift, an index, a push or a pop faults. Searches use hazards to
// look for model faults. They are found by textbook substitution of assignments into later expressions, in one pass
// over a guard and action, with at most about kMostHazards for each. A few are left out, and what a branch assigns is
// not followed, so they are hints and prove nothing.

namespace pathfront::inline generate {

/// Over the present values, in the order of evaluation: each may be evaluated once those before it are false.
std::vector<Expr> hazardsOf(const Model& model, const Expr& expr);
std::vector<Expr> hazardsOf(const Model& model, std::span<const Statement> statements);

/// A copy of a model with a new transition for each hazard, which fires where the model would fault.
struct HazardDetector {
    Model model;
    std::vector<ReachTarget> reachTargets; ///< the new transitions, which lead to a dead end
};

HazardDetector hazardDetectorOf(const Model& model);

} // namespace pathfront::inline generate
