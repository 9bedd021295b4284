#pragma once

#include "core/explore/move_graph.h"
#include "core/generate/mutants/lockstep.h"

// A test may leave a mutant in another state than the model, or with other values, and yet no output has shown that. A
// revealing suffix is the fewest further inputs that make one do so. It is found by the textbook breadth-first search
// of the two machines' product, over the model's moves and the inputs that only the mutant may take. A search gives up
// after budgets::kPairsForSuffix pairs of configurations.

namespace pathfront::inline generate {

/// For one thread.
class Revealer {
public:
    Revealer(const MutantSchema& schema, std::shared_ptr<const MoveRules> rules, std::stop_token stop);

    /// The test with such a suffix, which may be empty, and has no undrawn input if that can be helped. Nothing if none
    /// is found.
    std::optional<Inputs> extended(const Inputs& test, int mutant, int maxLength);

    /// Steps executed so far.
    std::int64_t work() const { return lockstep_.evaluations(); }

private:
    struct System;

    const MutantSchema& schema_;
    std::shared_ptr<const MoveRules> rules_;
    std::stop_token stop_;
    std::unique_ptr<MoveGraph> graph_;
    Lockstep lockstep_;
    std::vector<Exposure> seen_; ///< Outputs, but for the mutant in hand
};

} // namespace pathfront::inline generate
