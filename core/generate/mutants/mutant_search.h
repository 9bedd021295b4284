#pragma once

#include "core/generate/mutants/score.h"
#include "core/search/job.h"

// The mutant search makes few and short tests that tell a machine's mutants from it, by outputs where it can, and
// proves that nothing can show others. Mutants are taken in batches (see batch_search.h), and a few batches at a time
// run side by side, each knowing the tests of the waves before it. All batches together have the budgets of one.

namespace pathfront::inline generate {

struct MutantSearchOptions {
    Exposure wanted = Exposure::State; ///< a mutant that is seen so well needs neither hard work nor a proof
    MachineRef guide;                  ///< the machine, with a watch on each boundary
    int maxLength = 0;
    std::vector<Inputs> existing; ///< only what they miss is searched for
    std::uint64_t seed = 1;
    std::vector<bool> closed;  ///< by transition, whether it is proved never to fire
    std::vector<Inputs> tours; ///< that fire as many transitions as could be reached
    /// Told the number of mutants, how many are caught and how many proved equivalent.
    std::function<void(int, int, int)> report;
};

struct MutantProof {
    std::optional<Exposure> rulesOut; ///< State if it is equivalent, Outputs if no output can show it, or nothing
    std::string reason;
};

struct MutantSearchResult {
    std::vector<Inputs> tests;       ///< the new ones
    MutationScore score;             ///< without the catches of each test
    std::vector<MutantProof> proofs; ///< by mutant
    std::int64_t evaluations = 0;
};

/// Does not depend on the job's number of threads. If the job is stopped, it gives what it has. Throws InputError if
/// there are too many mutants.
MutantSearchResult searchMutants(const MachineRef& machine, const MutantSearchOptions& options, Job& job);

/// The mutants, with the proofs that need no solver and with no tests. Nothing past budgets::kMutantsOfAnySuite.
std::optional<MutantSearchResult> proveMutantsCheaply(const MachineRef& machine, Job& job);

} // namespace pathfront::inline generate
