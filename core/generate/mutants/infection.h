#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/generate/mutants/joint_reaction.h"

#include <set>

// This finds the cells, in each state, in which a mutant's values may differ from the model's; mutation testing calls
// them infected. It is a textbook forward data-flow analysis that starts where the change is executed. Each reaction is
// run on terms for both machines: the model has any values that the ranges allow, and the mutant has the same, but any
// at all in the infected cells. A state is visited again whenever its infected cells grow, and the caller limits the
// number of reactions.

namespace pathfront::inline generate {

class Infection {
public:
    Infection(const MutantSchema& schema, const ValueRanges& ranges, int mutant);

    Terms terms;

    const MutantSchema& schema() const { return schema_; }

    int mutant() const { return mutant_; }

    /// The triggers, in states that may be reached, on which the change is executed.
    const std::set<MutantSchema::Trigger>& sites() const { return sites_; }

    std::set<MutantSchema::Trigger> triggersAt(int state) const;

    const std::set<int>& infectedAt(int state) { return infected_[state]; }

    RunPair runsAt(int state);
    /// As far as the infection has spread.
    JointReaction reactionOn(MutantSchema::Trigger trigger);
    /// The observed cells in which the two have other terms after a way.
    std::set<int> infectedAfter(int source, const JointReaction::Way& way);

    /// Follows the infection until it spreads no more, and gives the condition for the two to differ in any reaction on
    /// the way. Nothing if that takes more than so many reactions.
    std::optional<Term> spread(int mostReactions);

    /// "credit, price"
    std::string infectedNames() const;

private:
    const MutantSchema& schema_;
    const ValueRanges& ranges_;
    int mutant_;
    std::set<MutantSchema::Trigger> sites_;
    std::map<int, std::set<int>> infected_; ///< cells, by state
};

} // namespace pathfront::inline generate
