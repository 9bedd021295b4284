#pragma once

#include "core/generate/test_case.h"

namespace pathfront::inline generate {

/// Changes with anything that a proof about the model may rest on, but not with its layout, comments or spacing.
std::string fingerprintOf(const Model& model);

/// A goal that was proved infeasible or blocked on some other model becomes unknown.
std::vector<Goal> withoutLapsedProofs(std::vector<Goal> goals, const Model& model);

} // namespace pathfront::inline generate
