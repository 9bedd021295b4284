#pragma once

#include "core/engine/inputs.h"
#include "core/generate/criterion.h"

#include <set>
#include <span>

namespace pathfront::inline generate {

/// One thing that a criterion asks for.
struct CoverGoal {
    /// The last two are those of a comparison with `now`.
    enum class Moment { Other, BeforeDeadline, OnDeadline, BeforeChange, AfterChange };

    std::string name;      ///< unique, and made of the model's own words, so that other edits leave it alone
    ElementId element = 0; ///< the state or transition to show for it, or 0
    std::vector<ReachTarget> reachTargets; ///< any one will do; with none it is infeasible
    bool givenAtStart = false;
    std::string ifInfeasible; ///< if set, replaces a reason that would name what the criterion added
    Moment moment = Moment::Other;
};

/// A copy of a model with what a criterion needs added, and its goals as reach targets there. The copy takes the same
/// inputs.
struct InstrumentedModel {
    static constexpr std::size_t kMostGoals = 1'000'000;

    Model model;
    std::vector<CoverGoal> goals;

    std::set<int> statesWatchedOnArrival;

    /// Throws InputError past kMostGoals.
    void add(CoverGoal goal);
    /// A new watch, for the moment when a transition's guard and its rivals' are about to be tried. It holds only
    /// for an input that is allowed.
    ReachTarget watch(const Transition& transition, Expr condition);
    /// One for the moments when a state of the core language is about to try its inputless transitions, if any.
    ReachTarget watchOnArrival(int state, Expr condition);

    /// One for the moments after each round of a statechart's transitions.
    ReachTarget watchBetweenRounds(Expr condition) { return watchOnArrival(model.restState, std::move(condition)); }
};

/// For any criterion but mutants.
InstrumentedModel instrument(const Machine& machine, Criterion criterion);

/// The goals of a criterion, ready to be searched for. Safe to share between threads.
class GoalSet {
public:
    /// Throws InputError if there are too many.
    GoalSet(const MachineRef& real, Criterion criterion);
    GoalSet(MachineRef real, InstrumentedModel instrumented);

    const MachineRef& real() const { return real_; }

    /// The copy that the reach targets refer to.
    const MachineRef& machine() const { return machine_; }

    const std::vector<CoverGoal>& goals() const { return goals_; }

    // The two machines may number their strings differently.
    Inputs toCopy(const Inputs& inputs) const { return translate(*real_, *machine_, inputs); }

    Inputs toReal(const Inputs& inputs) const { return translate(*machine_, *real_, inputs); }

    bool servesOneGoal(int watch) const { return byWatch_[watch].size() == 1; }

    /// Appends the goals that a step meets, each once.
    void collect(std::span<const int> fired, std::span<const int> watches, std::vector<int>& goals) const;

private:
    MachineRef real_;
    MachineRef machine_;
    std::vector<CoverGoal> goals_;
    std::vector<std::vector<int>> byTransition_;
    std::vector<std::vector<int>> byWatch_;
};

} // namespace pathfront::inline generate
