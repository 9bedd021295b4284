#pragma once

#include "core/analysis/dependence/dependence.h"
#include "core/engine/cells.h"
#include "core/engine/fault.h"

#include <algorithm>
#include <array>
#include <memory>
#include <set>

// What a search for Pareto fronts is asked, and the plain values that it gives back.

namespace pathfront::inline generate {

enum class Algorithm { Guided, Mgeo, MgeoBits, Kalaji, Random };

/// As the command line and tests files spell them.
inline constexpr std::array kAlgorithmNames = {
    std::pair{Algorithm::Guided, "guided"}, std::pair{Algorithm::Mgeo, "mgeo"},
    std::pair{Algorithm::MgeoBits, "mgeo-bits"}, std::pair{Algorithm::Kalaji, "kalaji"},
    std::pair{Algorithm::Random, "random"}};

/// What found a point.
enum class FoundBy { Mutation, Beam, PathSearch, Tour, Sharing, Genetic, Chance, Greedy };

inline constexpr std::array kFoundByNames = {
    std::pair{FoundBy::Mutation, "mutation"},      std::pair{FoundBy::Beam, "beam"},
    std::pair{FoundBy::PathSearch, "path-search"}, std::pair{FoundBy::Tour, "tour"},
    std::pair{FoundBy::Sharing, "sharing"},        std::pair{FoundBy::Genetic, "genetic"},
    std::pair{FoundBy::Chance, "chance"},          std::pair{FoundBy::Greedy, "greedy"}};

/// What a longer test of a front has more of: affecting transitions fired, or mutants caught by outputs.
enum class FrontObjective { Dependence, Mutants };

inline constexpr std::array kFrontObjectiveNames = {std::pair{FrontObjective::Dependence, "dependence"},
                                                    std::pair{FrontObjective::Mutants, "mutants"}};

struct FrontOptions {
    static constexpr int kLongestSequence = 100'000;
    static constexpr int kMostRuns = 100'000;
    static constexpr std::int64_t kMostEvaluations = 1'000'000'000;
    static constexpr std::int64_t kDefaultEvaluations = 400'000;

    Algorithm algorithm = Algorithm::Guided;
    std::vector<int> targets; ///< see targets.h; the first are the indices of transitions
    ControlKind control = ControlKind::Ntscd;
    std::uint64_t seed = 1;
    std::int64_t evaluations = kDefaultEvaluations; ///< for each target and run
    int runs = 1;
    int restarts = 100;
    double tau = 3.75;
    int maxLength = 500;           ///< for the algorithms with a fixed length, that length
    int threads = 0;               ///< 0 uses all cores
    std::optional<double> seconds; ///< an upper limit; time spent paused does not count
    std::optional<int> effort;     ///< multiplies the evaluations; see Effort::of()
    std::set<FoundBy> without;     ///< for measuring what each is worth to the guided search
    FrontObjective objective = FrontObjective::Dependence;

    /// Those of `mgeo` are the paper's.
    static FrontOptions defaultsFor(Algorithm algorithm) {
        switch (algorithm) {
        case Algorithm::Mgeo: return {.algorithm = algorithm, .evaluations = 1'000'000, .runs = 10};
        case Algorithm::MgeoBits:
            return {.algorithm = algorithm, .evaluations = 200'000, .restarts = 10, .maxLength = 50};
        case Algorithm::Kalaji: return {.algorithm = algorithm, .evaluations = 25'000, .maxLength = 11};
        case Algorithm::Random: return {.algorithm = algorithm, .evaluations = 100'000};
        default: return {};
        }
    }
};

struct FrontPoint {
    double f1 = 0;
    double f2 = 0;
    int affectingFired = 0;      ///< distinct members of T_affecting on its path
    int run = 0;                 ///< from 1
    std::int64_t evaluation = 0; ///< the one of its run that found it, from 1
    std::vector<Stimulus> stimuli;
    FoundBy foundBy = FoundBy::Mutation;
    /// It is proved that no test with fewer inputs fires the target and as many members of T_affecting.
    bool isShortest = false;
    int caught = 0; ///< mutants, if those are the objective. F1 is then the number that it misses.
};

/// A candidate that fired the target and, when it was found, was beaten by none.
struct FrontHistoryEntry {
    std::int64_t when = 0; ///< in evaluations for this target, with its runs laid end to end
    double f1 = 0;
    double f2 = 0;

    int inputs() const { return static_cast<int>(f2); }

    auto operator<=>(const FrontHistoryEntry&) const = default;
};

struct TargetFront {
    int target = 0;
    int affectingCount = 0;                 ///< the size of T_affecting; 0 until the search reaches this target
    std::vector<FrontPoint> points;         ///< shortest first; each fires the target
    std::string infeasible;                 ///< if the target is proved never to fire, the reason
    std::vector<FrontHistoryEntry> history; ///< in order of time
    std::string blocked;                    ///< if it cannot fire while a model fault stands in its way, the reason
    std::string unknown;        ///< if it was neither fired nor proved never to fire, what was tried; may be empty
    std::optional<int> mutants; ///< all of the model's, if those are the objective

    // A point's height is how much it has of the objective, and the ceiling is the most that there is.
    int ceiling() const { return mutants.value_or(affectingCount); }

    int heightOf(const FrontPoint& point) const { return mutants ? point.caught : point.affectingFired; }

    int heightOf(const FrontHistoryEntry& entry) const {
        return std::max(ceiling() - static_cast<int>(entry.f1), mutants ? 0 : 1);
    }
};

struct FaultReport {
    Fault fault;
    std::vector<Stimulus> stimuli; ///< the shortest sequence seen to cause it, by its last input
};

struct FrontResult {
    /// One for each target, in the order asked. A front that has not changed is the same object in later results.
    std::vector<std::shared_ptr<const TargetFront>> fronts;
    std::vector<FaultReport> faults;
    std::int64_t evaluations = 0;
    double progress = 0; ///< from 0 to 1
    double seconds = 0;
    bool finished = false;
    bool cutShort = false; ///< by stop() or the time limit
    std::string failure;   ///< why the search could not go on, such as a lack of memory
};

} // namespace pathfront::inline generate
