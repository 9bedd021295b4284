#pragma once

#include "core/analysis/ranges/value_ranges.h"
#include "core/generate/mutants/joint_reaction.h"

#include <functional>
#include <set>

// This finds the cells, in each state, in which a mutant's values may differ from the model's; mutation testing calls
// them infected. It is a textbook forward data-flow analysis that starts where the change is executed. Each reaction is
// run on terms for both machines: the model has any values that the ranges allow, and the mutant has the same, but any
// at all in the infected cells. A state is visited again whenever its infected cells grow, and the caller limits the
// number of reactions.

namespace pathfront::inline generate {

class Infection {
public:
    /// Where only outputs are compared, the two may be in different states. Each such pair then counts as a further
    /// state, numbered after the machine's own, in all triggers and targets here.
    Infection(const MutantSchema& schema, const ValueRanges& ranges, int mutant, Exposure compared);

    Terms terms;

    const MutantSchema& schema() const { return schema_; }

    int mutant() const { return mutant_; }

    /// The triggers, in states that may be reached, on which the change is executed.
    const std::set<MutantSchema::Trigger>& sites() const { return sites_; }

    std::set<MutantSchema::Trigger> triggersAt(int state) const;

    const std::set<int>& infectedAt(int state) { return infected_[state]; }

    RunPair runsAt(int state);
    /// The model's state and the mutant's.
    std::pair<int, int> statesAt(int state) const;
    /// For any runs that are in the trigger's state. Its ways keep the machine's own targets.
    JointReaction react(Terms& own, RunPair runs, MutantSchema::Trigger trigger) const;
    /// As far as the infection has spread.
    JointReaction reactionOn(MutantSchema::Trigger trigger);
    /// The observed cells in which the two have other terms after a way.
    std::set<int> infectedAfter(int source, const JointReaction::Way& way);

    /// Follows the infection until it spreads no more, and gives the condition for the two to differ in any reaction on
    /// the way. Nothing if that takes more than so many reactions.
    /// It ends early, with True, at a reaction whose condition for that is hopeless.
    std::optional<Term> spread(int mostReactions, const std::function<bool(Term)>& isHopeless);

    /// Transitions looked at so far. A statechart has nearly all of its own in each reaction.
    std::int64_t work() const { return work_; }

    /// "credit, price"
    std::string infectedNames() const;

private:
    const MutantSchema& schema_;
    const ValueRanges& ranges_;
    int mutant_;
    std::int64_t work_ = 0;
    Exposure compared_;
    std::vector<std::pair<int, int>> pairs_;
    std::map<std::pair<int, int>, int> numbers_; ///< of those
    std::set<MutantSchema::Trigger> sites_;
    std::map<int, std::set<int>> infected_; ///< cells, by state
};

} // namespace pathfront::inline generate
