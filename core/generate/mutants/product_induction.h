#pragma once

#include "core/generate/mutants/equivalence.h"
#include "core/generate/mutants/infection.h"

namespace pathfront::inline generate {

/// Asks Spacer whether the model and a mutant can come to differ, over runs of any length: first knowing only the
/// infected cells, and if that lets through a run that they cannot make, all that are observed.
/// The infection must have spread.
EquivalenceProver::Answer decideOnProduct(Infection& infection, const std::stop_token& stop);

} // namespace pathfront::inline generate
