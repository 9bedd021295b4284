#pragma once

#include "core/generate/suites/initial_coverage.h"

// This makes a short test for each wanted goal at a deadline, by a method of our own. A path search finds a way to the
// goal. An adapter need not report its state, so the test goes on with inputs to which a system on the other side of
// the deadline would give other outputs (see distinguishing_suffix.h). Each goal gets one search, which tries up to
// kMostWays ways, and no further goal is begun after budgets::kMovesOfDeadlineTests moves.

namespace pathfront::inline generate {

/// A test of the instrumented machine, and the goal that it was made for.
struct DeadlineTest {
    int goal = 0;
    Inputs inputs;
};

/// The goals at a deadline that a test of the instrumented machine meets and then shows by an output, each once.
std::vector<int> deadlinesShownBy(const GoalSet& goals, const Inputs& test);

/// Inputs of the instrumented machine that leave a state by an input, wait for one of its deadlines, and then show by
/// an output that the time-out has not fired.
struct CancellationTest {
    std::string name;
    Inputs inputs;
};

/// One for each time-out and each transition that leaves its state, if an output can show it.
std::vector<CancellationTest> cancellationTests(const InitialCoverage& initialCoverage, Job& job);

/// A goal gets no test if no output is found to show the difference.
std::vector<DeadlineTest> deadlineTests(const InitialCoverage& initialCoverage, const std::vector<bool>& wanted,
                                        Job& job);

} // namespace pathfront::inline generate
