#pragma once

#include "core/generate/mutants/random_walker.h"
#include "core/generate/mutants/schema.h"
#include "core/search/job.h"

// Some mutants show only at the end of a long preparation, which no random walk makes. These two give inputs that may
// catch them, and which must still be tried. Both methods are our own.

namespace pathfront::inline generate {

/// For those of some mutants that change a guard: inputs after which that guard comes out otherwise than the model's.
/// It is one goal of the portfolio for each.
std::vector<Inputs> inputsToOtherGuards(const MutantSchema& schema, std::span<const int> mutants, int maxLength,
                                        Job& job);

/// A test with a few random inputs put in, a stretch of it repeated or left out, or both.
Inputs variationOf(const Inputs& test, const Configuration& start, RandomWalker& walker,
                   const RandomWalker::WalkOptions& options);

} // namespace pathfront::inline generate
