#pragma once

#include "core/explore/watch_recorder.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/suites/goal_set.h"

namespace pathfront::inline generate {

/// Executes the instrumented machine, and tells which goals each step meets.
class GoalRunner {
public:
    explicit GoalRunner(const GoalSet& goals) : goals_(&goals), executor_(goals.machine()) {}

    /// Both are false after a fault.
    bool start();
    bool send(const Stimulus& stimulus);

    /// By the last of those calls, in order.
    const std::vector<int>& met() const { return met_; }

    Executor& executor() { return executor_; }

    /// In states with very many watches, it no longer tells of this goal, which saves trying them at every step.
    void mayIgnore(int goal);

private:
    bool noteStep(bool done);

    const GoalSet* goals_;
    Executor executor_;
    WatchRecorder watcher_;
    std::vector<int> met_;
};

/// Replays inputs of the instrumented machine on the real one, and logs the faults that they cause there.
void logFaults(const GoalSet& goals, std::span<const Inputs> suspects, FaultLog& log);

/// Where a goal is first met.
struct Hit {
    int test = 0;
    int inputs = 0; ///< taken by then
    bool operator==(const Hit&) const = default;
};

inline Inputs inputsUpTo(Hit hit, std::span<const Inputs> tests) {
    return {tests[hit.test].begin(), tests[hit.test].begin() + hit.inputs};
}

/// For each goal, where some tests of the real machine first meet it. A test counts up to a fault.
std::vector<std::optional<Hit>> coverageOf(const GoalSet& goals, std::span<const Inputs> tests);
/// The same for tests of the instrumented machine.
std::vector<std::optional<Hit>> instrumentedCoverageOf(const GoalSet& goals, std::span<const Inputs> tests);

} // namespace pathfront::inline generate
