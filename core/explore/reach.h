#pragma once

#include "core/analysis/solver/prover.h"
#include "core/explore/path_search.h"

// reach() finds one test for any of some reach targets, or a proof that there is none. It combines the directed methods
// in an order of our own, and stops at the first that decides: value ranges, a short path search, descent, chaining,
// the solver along the paths that came nearest, the prover, the solver along a repeated step, and a long path search.
// Descent, chaining and the long search may each look at ReachOptions::budget moves, and the short search at a fiftieth
// of that. For many goals, or for hard ones, see portfolio.h.

namespace pathfront::inline explore {

struct ReachOptions {
    int maxLength = PathQuery::kNoLimit;
    std::int64_t budget = 1'000'000;       ///< moves to look at
    std::vector<bool> closed;              ///< see refutedTransitions(); may be empty
    double solverShare = 1;                ///< of the default work of induction and of repeated steps
    const ControlGraph* control = nullptr; ///< leads the path searches, if there is one
    /// Inputs that are known to end in the first reach target's state. Going on from them is tried first, which is
    /// quicker and may give a longer test.
    std::optional<Inputs> approach;
};

/// At most one of the first two is set.
struct Reached {
    /// From the start. Its last step achieves a reach target; it may be longer than the cap if nothing shorter was
    /// found.
    std::optional<std::vector<Stimulus>> witness;
    std::optional<std::string> infeasible;
    std::vector<std::vector<Stimulus>> faults; ///< inputs that were seen to end in one
    std::int64_t evaluations = 0;
    bool isShortest = false; ///< no test with fewer inputs than the witness achieves a reach target
};

/// A pure function, safe from any thread. The witness comes from a MoveGraph, so replay it.
Reached reach(const std::shared_ptr<const MoveRules>& rules, const Prover& prover,
              std::span<const ReachTarget> reachTargets, const ReachOptions& options, const std::stop_token& stop = {});

/// For each transition, whether value ranges show that it never fires.
std::vector<bool> refutedTransitions(const Model& model, const Prover& prover);

/// The reason why whatever a search did not find is infeasible, if that search from the start was complete.
std::optional<std::string> proofByExhaustion(const MoveRules& rules, const PathResult& result);

} // namespace pathfront::inline explore
