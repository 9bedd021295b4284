#pragma once

#include "core/explore/chaining.h"
#include "core/generate/suites/goal_set.h"
#include "core/generate/test_case.h"

// Some systems must be left in a certain state, such as signed out, before the next test can begin. The ender takes a
// test there by path search, and by chaining where a guard is in the way. A test that has passed the point of no return
// is cut back to it. Each search has the budget of a tour's leg, and a test gets a logarithmic number of them.

namespace pathfront::inline generate {

/// It cannot be stopped while it ends a test, since a test without its ending would be of no use.
class TestEnder {
public:
    TestEnder(const MachineRef& machine, int state, int maxLength);

    /// The whole test with its ending, if one is found.
    std::optional<Inputs> ended(Inputs test);
    /// False if not even the start of the test leads on to the state.
    bool end(Inputs& test);
    /// For a goal that only tests without an ending have met: infeasible if none with one can, and else unknown.
    Goal verdictOn(const GoalSet& goals, int goal) const;
    /// A test with its ending that meets a goal, if a short search finds one.
    std::optional<Inputs> testFor(const GoalSet& goals, int goal, const std::stop_token& stop);

private:
    bool endsThere(const Inputs& test);

    MachineRef machine_;
    int state_;
    int maxLength_;
    GoalSet arrival_; ///< its one goal is to be in the state
    std::shared_ptr<const MoveRules> rules_;
    std::unique_ptr<MoveGraph> graph_;
    ReachTargetSet reachTargets_;
    ChainingSearch chainer_;
    Executor executor_;
    std::vector<int> distances_; ///< by state of the core language, whatever the guards
};

} // namespace pathfront::inline generate
