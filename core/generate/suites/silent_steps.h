#pragma once

#include "core/generate/suites/tour.h"
#include "core/search/job.h"

namespace pathfront::inline generate {

/// Makes an output show that each transition without one has fired, so that a system which does nothing there fails
/// although its adapter reports no state. Where it can, an input is put into a test; otherwise a test is added, and
/// those hold about as many inputs as the tour at most. No goal is lost. The `existing` tests count and are left alone.
/// All are of the instrumented machine.
void showSilentSteps(const TourContext& tourContext, std::span<const Inputs> existing, std::vector<Inputs>& tests,
                     Job& job);

} // namespace pathfront::inline generate
