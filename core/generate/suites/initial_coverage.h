#pragma once

#include "core/analysis/budgets.h"
#include "core/generate/faults/blocking.h"
#include "core/generate/suites/tour.h"
#include "core/search/job.h"

// The initial coverage is a suite's first pass, which finds a test or a proof for every goal that it can, with little
// regard for length. The method is our own. Value ranges remove some goals, and a tour meets the easy ones. The rest go
// to the portfolio, the nearest to the start first, and the tour goes on from each test found. A search of the tour has
// a budget linear in the transitions.

namespace pathfront::inline generate {

struct InitialCoverageOptions {
    std::vector<bool> wanted; ///< by goal
    int maxLength = PathQuery::kNoLimit;
    double share = 1; ///< of the job's effort
    /// Told how many of the wanted goals have been met, and how many proved infeasible. May be empty.
    std::function<void(int, int)> report;
};

/// A first tour, which meets every wanted goal that could be found, and what is known of the others.
struct InitialCoverage {
    TourContext tourContext;
    std::vector<Inputs> tests; ///< of the instrumented machine, like `faults`
    std::vector<Inputs> faults;
    std::shared_ptr<const Prover> prover; ///< of the instrumented machine
    std::vector<bool> infeasible;         ///< for a run without a fault; see verdictsOn()
    std::vector<std::string> reasons;     ///< for the goals that are infeasible, and for those that were not met
    bool isFaultless = false;             ///< see Portfolio::provedFaultless()
    std::int64_t work = 0;                ///< moves that its tour looked at on the way to the goals that it met
    std::int64_t hardestWork = 0;         ///< the most for one of them
    std::int64_t evaluations = 0;
};

/// Does not depend on the job's number of threads. If the job is stopped, it gives what it has.
InitialCoverage initialCoverage(const GoalSet& goals, const InitialCoverageOptions& options, Job& job);

/// What is known of each goal, should no test meet it: infeasible, blocked or unknown. An unknown one may have no
/// reason. The log must have the faults of `found`, and gets those that block a goal.
std::vector<Goal> verdictsOn(const InitialCoverage& found, std::span<const InvariantStatus> invariants, FaultLog& log,
                             Job& job);

/// Replays the tests and faults of an initial coverage on the real machine, and logs the faults that they cause there.
void logFaults(const InitialCoverage& found, FaultLog& log);

} // namespace pathfront::inline generate
