#pragma once

#include "core/generate/suites/tour.h"
#include "core/search/job.h"

// This makes an output show that each transition without one has fired, so that a system which does nothing there fails
// although its adapter reports no state. The method is our own: it looks for a suffix that tells the machine from one
// that missed the input (see distinguishing_suffix.h). Where it can, the suffix is put into a test; otherwise a test is
// added, and those hold about as many inputs as the tour at most. Each transition gets kMostTries tries, and the search
// ends after budgets::kMovesOfSilentSteps moves.

namespace pathfront::inline generate {

/// No goal is lost. The `existing` tests count and are left alone. All are of the instrumented machine.
void showSilentSteps(const TourContext& tourContext, std::span<const Inputs> existing, std::vector<Inputs>& tests,
                     Job& job);

} // namespace pathfront::inline generate
