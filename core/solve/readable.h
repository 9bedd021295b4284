#pragma once

#include "core/solve/satisfier.h"

namespace pathfront {

/// Moves a satisfier's solution toward small, round numbers and plain letters, within a few checks.
void makeReadable(Satisfier& satisfier, Terms& terms, std::span<const Term> unknowns);

} // namespace pathfront
