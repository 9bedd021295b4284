#pragma once

#include "core/analysis/solver/satisfier.h"

namespace pathfront::inline analysis {

/// Moves a satisfier's solution toward small, round numbers and plain letters, within a few checks.
void makeReadable(Satisfier& satisfier, Terms& terms, std::span<const Term> unknowns);

} // namespace pathfront::inline analysis
