#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/generate/mutants/schema.h"

#include <stop_token>

// The equivalence prover shows that no inputs tell a mutant from the model. It has three methods of our own design, in
// rising order of cost: simplifying terms, asking Z3 about the steps that the change can affect, and induction on both
// machines together. Like the Prover's, its proofs allow for more than the two can do, so none is wrong. The first
// method needs no solver. The others follow at most kMostInfectedReactions reactions, and give Z3 a fixed budget of
// work.

namespace pathfront::inline generate {

class Infection;

/// Const calls are safe from several threads, and their answers do not depend on their order.
class EquivalenceProver {
public:
    enum class Method {
        Terms,    ///< no solver: microseconds
        Steps,    ///< Z3 on the steps that the change can affect, within the ranges of values
        Induction ///< Spacer on the product of the two
    };

    /// At most one is set.
    struct Answer {
        std::optional<std::string> equivalent; ///< the reason, for a person
        std::optional<Inputs> suspect;         ///< inputs of the real machine that may tell them apart; replay them
        std::int64_t work = 0;                 ///< see Infection::work()
    };

    /// The schema must outlive it. The effort multiplies the work of induction.
    EquivalenceProver(const MutantSchema& schema, const std::stop_token& stop, int effort = 1);

    /// With Exposure::Outputs, it is equivalent already if only its states can differ.
    Answer decide(int mutant, Method method, Exposure compared, const std::stop_token& stop) const;

private:
    Answer decide(Infection& infection, Method method, bool byOutputs, const std::stop_token& stop) const;

    const MutantSchema& schema_;
    ValueRanges ranges_;
    int effort_;
};

} // namespace pathfront::inline generate
