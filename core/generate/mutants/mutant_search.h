#pragma once

#include "core/generate/mutants/score.h"
#include "core/search/job.h"

// The mutant search makes few and short tests that tell a machine's mutants from it, by outputs where it can, and
// proves other mutants equivalent. It is a sequence of our own, in which each stage gets the mutants that are left:
// proofs by terms, a tour, proofs on single steps, random walks, arguments from the solver, induction, and longer
// walks. Mutants are taken in batches. Walks end after a fixed number of steps without a catch, the solver after
// kMostMisses failures, and induction after at most about budgets::kUndecidedMutants; the job's effort multiplies all
// three.

namespace pathfront::inline generate {

struct MutantSearchOptions {
    MachineRef guide; ///< the machine, with a watch on each boundary
    int maxLength = 0;
    std::vector<Inputs> existing; ///< only what they miss is searched for
    std::uint64_t seed = 1;
    std::vector<bool> closed; ///< by transition, whether it is proved never to fire
    /// Inputs whose last fires a transition, if any are known.
    std::function<std::optional<Inputs>(int)> approachTo;
    /// Told the number of mutants, how many are caught and how many proved equivalent.
    std::function<void(int, int, int)> report;
};

struct MutantSearchResult {
    std::vector<Inputs> tests;        ///< the new ones
    MutationScore score;              ///< of those and the existing ones, replayed
    std::vector<std::string> reasons; ///< by mutant: why it is equivalent, if that was proved
    std::int64_t evaluations = 0;
};

/// Does not depend on the job's number of threads. If the job is stopped, it gives what it has, and the score may then
/// lack some catches.
MutantSearchResult searchMutants(const MachineRef& machine, const MutantSearchOptions& options, Job& job);

} // namespace pathfront::inline generate
