#pragma once

#include "core/analysis/solver/prover.h"
#include "core/explore/path_search.h"

namespace pathfront::inline explore {

struct ReachOptions {
    int maxLength = PathQuery::kNoLimit;
    std::int64_t budget = 1'000'000; ///< moves to look at
    std::vector<bool> closed;        ///< see refutedTransitions(); may be empty
};

/// At most one of the first two is set.
struct Reached {
    /// From the start. Its last step achieves an aim; it may be longer than the cap if nothing shorter was found.
    std::optional<std::vector<Stimulus>> witness;
    std::optional<std::string> infeasible;
    std::vector<std::vector<Stimulus>> faults; ///< inputs that were seen to end in one
    std::int64_t evaluations = 0;
};

/// One test for any of some aims, or a proof that there is none. Tries value ranges, a short search, chaining, the
/// solver along the search's nearest approaches, the prover, and a long search. A pure function, safe from any thread.
/// The witness comes from a MoveGraph, so replay it.
Reached reach(const std::shared_ptr<const MoveRules>& rules, const Prover& prover,
              std::span<const ReachTarget> reachTargets, const ReachOptions& options, const std::stop_token& stop = {});

/// For each transition, whether value ranges show that it never fires.
std::vector<bool> refutedTransitions(const Model& model, const Prover& prover);

/// The reason why whatever a search did not find is infeasible, if that search from the start was complete.
std::optional<std::string> proofByExhaustion(const MoveRules& rules, const PathResult& result);

} // namespace pathfront::inline explore
