#pragma once

#include "core/generate/mutants/schema.h"

#include <stop_token>

// This catches mutants that show only with exact arguments. It takes inputs that end by firing a transition, and asks
// Z3 for other arguments along the same path with which the mutant differs from the model there. The method is symbolic
// execution of both machines (see product.h). It solves at most twice, within the path solver's budget: first for the
// last input alone, and then for all of them.

namespace pathfront::inline generate {

/// `approach` must end by firing `transition`. The result has not been replayed.
std::optional<Inputs> solveKillingInputs(const MutantSchema& schema, int mutant, int transition, const Inputs& approach,
                                         bool lastInputOnly, const std::stop_token& stop);

} // namespace pathfront::inline generate
