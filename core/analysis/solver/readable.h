#pragma once

#include "core/analysis/solver/satisfier.h"

// This moves a solution from Z3 toward small, round numbers and plain letters, so that tests are easy to read. The
// method is our own. Each unknown has a list of ever weaker preferences, and all the first ones are assumed at once.
// Those that Z3 names in a conflict give way to their next. It makes at most kMostChecks checks, each within the
// satisfier's budget.

namespace pathfront::inline analysis {

void makeReadable(Satisfier& satisfier, Terms& terms, std::span<const Term> unknowns);

} // namespace pathfront::inline analysis
