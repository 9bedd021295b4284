#pragma once

#include "core/generate/suites/goal_set.h"

#include <stop_token>

// Trimming drops the tests, tails and loops that no wanted goal needs. It is a greedy pass of our own, which counts the
// steps that meet each goal and removes only steps whose goals are met elsewhere. After dropping a loop it replays the
// rest of the test, to check that it still goes the same way. Those replays have a budget of kReplays steps for each
// input plus a constant, so the time is linear in the inputs.

namespace pathfront::inline generate {

/// The tests are of the instrumented machine, and each is ended before any fault. One empty test is left if only the
/// start is needed.
std::vector<Inputs> trim(const GoalSet& goals, const std::vector<bool>& wanted, const std::vector<Inputs>& tests,
                         const std::stop_token& stop = {});

} // namespace pathfront::inline generate
