#pragma once

#include "core/explore/reach.h"
#include "core/generate/mutants/known_ways.h"
#include "core/generate/mutants/mutant_search.h"

// The search for one batch of mutants is a sequence of our own, in which each stage gets the mutants that are left: a
// tour, proofs by terms, a search of each mutant's product with the model, proofs on single steps, arguments from the
// solver, random walks, repeated transitions, induction, and longer walks. Walks end after a fixed number of steps
// without a catch, and the other stages after a fixed number of failures. The context's share multiplies those numbers.

namespace pathfront::inline generate {

/// What the searches for all batches share.
struct BatchContext {
    const MutantSearchOptions& options;
    Job& job;
    const KnownWays& ways;
    std::shared_ptr<const MoveRules> rules;
    std::shared_ptr<const MoveRules> guideRules;
    const Prover& prover;
    double share = 1;            ///< of the default budgets, for each batch
    bool isAlone = false;        ///< it may use all the job's threads
    std::vector<Inputs> tests;   ///< the existing ones, and then those of earlier batches
    std::int64_t mostInputs = 0; ///< past which a batch seeks no further tests
};

struct BatchFindings {
    std::vector<Inputs> tests; ///< the new ones
    std::vector<Exposure> seen;
    std::vector<MutantProof> proofs;
    std::int64_t evaluations = 0;
};

/// `report` is told how many mutants are caught, and how many have a proof.
BatchFindings searchBatch(const BatchContext& context, std::span<const Mutant> batch, std::uint64_t seed,
                          const std::function<void(int, int)>& report);

} // namespace pathfront::inline generate
