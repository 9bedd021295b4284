#pragma once

#include "core/system/causes.h"
#include "core/system/test_run.h"

// Exploring makes tests as it runs them: each input is chosen from where the system is. See walk_guide.h for how.

namespace pathfront::inline system {

struct ExploreOptions {
    RunOptions run;
    std::uint64_t seed = 0;
    std::optional<std::int64_t> steps;  ///< without a limit, it goes on until it is stopped
    int mostCauses = 20;                ///< it ends once it has found so many
    std::int64_t longestSleep = 15'000; ///< ms for one wait, in real time
};

/// What an exploration has done so far. Its size does not grow with the steps.
struct Exploration {
    struct Coverage {
        std::int64_t steps = 0; ///< inputs sent, without those of shrinking
        std::int64_t transitions = 0;
        std::int64_t pairs = 0;
        std::int64_t branches = 0; ///< with the sides of their boundaries
        std::int64_t configurations = 0;
        bool operator==(const Coverage&) const = default;
    };

    struct Firings {
        std::string transition;
        std::int64_t count = 0; ///< in steps that passed
        bool operator==(const Firings&) const = default;
    };

    std::uint64_t seed = 0;
    std::int64_t walks = 0;
    double seconds = 0;
    Coverage coverage;
    std::vector<Coverage> growth; ///< at moments that lie ever further apart
    std::vector<Firings> fired;   ///< for each of the user's transitions

    /// One for each cause of failure, in the order in which they were found. Once the exploration has ended, one more
    /// stands for all the walks that did not fail, if there are any.
    std::vector<TestResult> results;
    std::vector<Cause> causes;
    std::vector<FaultRecord> faults; ///< of the model
    std::int64_t cutWalks = 0;       ///< that ended where the model says nothing
    std::string whyCut;              ///< the first of them
    bool isShrinking = false;
};

/// So that one wait does not take up most of an exploration that has so long.
std::int64_t longestSleepIn(double seconds);

/// A seed that differs from run to run, and is short enough to type.
std::uint64_t freshSeed();

/// "2000 inputs in 31 walks fired 27 of 28 transitions"
std::string summaryOf(const Exploration& exploration);

/// "passed", or "7 walks failed, with 2 causes; 1 model fault"; for one that has ended.
std::string verdictOf(const Exploration& exploration);

/// What a tests file says of where the failures that are kept came from.
TestSuite originOfTests(const Exploration& exploration);

/// Told about ten times a second, and before and after each shrinking.
using ExploreObserver = std::function<void(const Exploration&)>;

/// The same seed sends the same inputs to a system that answers alike. No process is left when it returns.
Exploration exploreSystem(const MachineRef& machine, const ExploreOptions& options, const std::stop_token& stop = {},
                          const ExploreObserver& observer = {});

} // namespace pathfront::inline system
