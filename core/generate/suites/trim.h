#pragma once

#include "core/generate/suites/goal_set.h"

#include <stop_token>

namespace pathfront::inline generate {

/// Replays tests of the instrumented machine, ends each before any fault, and drops the tests, tails and loops that no
/// wanted goal needs. One empty test is left if only the start is needed.
std::vector<Inputs> trim(const GoalSet& goals, const std::vector<bool>& wanted, const std::vector<Inputs>& tests,
                         const std::stop_token& stop = {});

} // namespace pathfront::inline generate
