#pragma once

#include "core/engine/executor.h"
#include "core/explore/move_rules.h"

#include <functional>

// The argument finder looks for arguments with which one input fires a transition or makes a watch hold. It is a local
// search of our own, guided by branch distance. It takes one false condition at a time, measures the gap between its
// two sides at two values of an argument, and moves the argument to where a straight line puts that gap at zero. It
// gives up after kRepairRounds rounds plus two for each guard involved. Only then does it scan small domains and ask
// the solver, and both at most budgets::kSolverCallsForArguments times for one reach target.

namespace pathfront::inline explore {

class ArgumentFinder {
public:
    ArgumentFinder(std::shared_ptr<const MoveRules> rules, std::stop_token stop);

    /// Arguments that achieve the reach target from the executor's configuration, which is left as it is.
    std::optional<Cells> find(Executor& executor, ReachTarget reachTarget, int input);

    /// For when the step with those arguments ends in a fault or a broken invariant: others, with which it does not.
    /// The executor is left anywhere.
    std::optional<Cells> findFaultless(Executor& executor, ReachTarget reachTarget, int input);

    /// Other values for one cell of a transition's arguments that put later guards on and around their boundaries.
    /// `fire` sends arguments from the configuration in question, leaves the executor after it, and says if it fired.
    std::vector<Cells> variants(Executor& executor, int transition, const Cells& base,
                                const std::function<bool(const Cells&)>& fire);

    /// Arguments tried so far.
    std::int64_t trials() const { return trials_; }

private:
    struct RequiredCondition {
        const Expr* condition;
        bool wanted;
    };

    struct SolverUse {
        int calls = 0;
        int failures = 0;
        std::optional<Cells> last;
    };

    static bool maySolve(const SolverUse& use);
    std::optional<Cells> solve(const Configuration& from, ReachTarget reachTarget);
    bool gatherRequiredConditions(const Machine& machine, ReachTarget reachTarget);
    bool isPossible(Executor& executor, const Expr& condition, bool wanted) const;
    double cost(Executor& executor, const Cells& arguments);
    RequiredCondition firstFailure(Executor& executor, const Expr& condition, bool wanted) const;
    std::vector<std::pair<int, Cells>> proposals(Executor& executor, const Expr& condition, const Cells& arguments,
                                                 bool isThorough);
    /// If it is thorough, it tries each value of a byte, and those that mend a checksum.
    std::optional<Cells> repair(Executor& executor, Cells arguments, bool isThorough = false);

    std::shared_ptr<const MoveRules> rules_;
    std::stop_token stop_;
    int input_ = 0;
    std::vector<RequiredCondition> required_;
    std::map<ReachTarget, SolverUse> solverUses_;
    std::int64_t trials_ = 0;
};

} // namespace pathfront::inline explore
