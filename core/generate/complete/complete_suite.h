#pragma once

#include "core/generate/complete/mealy_table.h"

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

// A suite is complete for K extra states if every system with at most K states more than the table, which differs from
// it on some allowed word, gives a wrong output in some test (Vasilevskii, 1973; Chow, 1978). transition_verifier.h
// makes one, for any order of the transitions. The order decides how often a test can be continued, so this tries
// several within a budget of work, each near the best so far, and keeps the suite with the fewest resets and inputs.

namespace pathfront::inline generate {

struct CompleteSuiteOptions {
    static constexpr int kMostExtraStates = 20;
    static constexpr std::int64_t kLargestCost = 10'000'000;

    int extraStates = 0;
    int maxLength = std::numeric_limits<int>::max(); ///< of each new test
    std::vector<InputWord> given;                    ///< tests that are there already, and count towards the guarantee
    std::uint64_t seed = 1;
    double effort = 1;                       ///< multiplies the work on making the suite smaller
    std::int64_t largestCost = kLargestCost; ///< in resets and inputs
    /// Is told the share of the work that is done, and stops it by returning false. It may be empty.
    std::function<bool(double)> proceed;
};

struct CompleteSuite {
    enum class Obstacle { None, InseparableStates, TooLarge, TooLong, Stopped };

    Obstacle obstacle = Obstacle::None;
    std::vector<InputWord> tests;    ///< the new ones; none after an obstacle
    std::pair<int, int> inseparable; ///< two states of a partial table that no allowed word separates
    int neededLength = 0;            ///< if it is too long: the least maxLength that any attempt would have kept to
};

/// The table must come from minimised().
CompleteSuite completeSuiteOf(const MealyTable& table, const CompleteSuiteOptions& options);

} // namespace pathfront::inline generate
