#pragma once

#include "core/engine/cells.h"
#include "core/engine/fault.h"
#include "core/engine/machine.h"

#include <memory>
#include <stop_token>

// The prover shows that a reach target or a fault can never happen, or finds inputs for it. It tries three methods in
// an order of our own, the cheapest first: value ranges, Z3 on a single step within those ranges, and induction over
// whole runs. All three over-approximate what the machine can do, so a proof may be missed but is never wrong. The
// ranges are worked out once, in about linear time, and each question to Z3 has a fixed budget of work. See
// docs/verdicts.md.

namespace pathfront::inline analysis {

class ValueRanges;

/// Const calls are safe from several threads, and their answers do not depend on their order.
class Prover {
public:
    /// At most one is set; neither if the budget ran out.
    struct Answer {
        std::optional<std::string> infeasible;        ///< the reason, for a person
        std::optional<std::vector<Stimulus>> witness; ///< from the start; it has been replayed
    };

    /// Works out the ranges of values in each state.
    explicit Prover(MachineRef machine, const std::stop_token& stop = {});

    /// From the ranges alone, in microseconds: the reason why it is infeasible, if they show that.
    std::optional<std::string> refute(ReachTarget reachTarget) const;
    /// With Z3. Induction gets a share of its default budget, and none for 0.
    Answer decide(ReachTarget reachTarget, const std::stop_token& stop = {}, double share = 1) const;

    const ValueRanges& ranges() const { return *ranges_; }

    /// The operations in a transition's guard and action, and in the functions that they call, that the ranges cannot
    /// clear of a fault, each as the executor would report it. No other can happen, but for a broken invariant
    /// and a wait with too many time-outs.
    const std::vector<Fault>& possibleFaults(int transition) const;
    /// For one of those: inputs whose last ends in it, or the reason why it never happens.
    Answer decideFault(const Fault& fault, const std::stop_token& stop = {}) const;

private:
    MachineRef machine_;
    std::shared_ptr<const ValueRanges> ranges_;
};

} // namespace pathfront::inline analysis
