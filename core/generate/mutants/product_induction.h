#pragma once

#include "core/generate/mutants/equivalence.h"
#include "core/generate/mutants/infection.h"

// This asks Spacer (see horn.h) whether the model and a mutant can come to differ, over runs of any length. The
// encoding is our own, with a clause for each way in which the two can react together. It first knows only the infected
// cells, and if that lets through a run that they cannot make, all that are observed. So there are at most two
// questions, each with kWorkOnProduct of Z3's work, and none is asked past kMostProductArguments.

namespace pathfront::inline generate {

/// The infection must have spread.
EquivalenceProver::Answer decideOnProduct(Infection& infection, const std::stop_token& stop);

} // namespace pathfront::inline generate
