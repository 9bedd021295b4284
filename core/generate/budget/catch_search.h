#pragma once

#include "core/generate/budget/suite_draft.h"
#include "core/search/job.h"

// The catch search grows a Pareto front of inputs against mutants caught by outputs. It is a sequence of our own, in
// rounds. Each round has a fixed number of tasks, which work on their own copies of the archive with a fixed budget of
// steps: a few make greedy suites, and the others run the extremal search from points of the front. Their finds are
// merged in the order of the tasks, so the front does not depend on the threads. See docs/algorithms.md.

namespace pathfront::inline generate {

class CatchSearch {
public:
    static constexpr int kTasks = 8;
    static constexpr std::int64_t kStepsOfTask = 50'000;

    struct Options {
        std::uint64_t seed = 1;
        double tau = FrontOptions().tau;
        bool mutates = true; ///< or else every task is greedy, to measure what the extremal search adds
        std::int64_t stepsOfTask = kStepsOfTask;
    };

    /// The model must start without a fault.
    CatchSearch(const CatchSpace& space, CatchRules rules, Options options, Job& job);

    /// May be tightened between rounds.
    CatchRules& rules() { return rules_; }

    /// Replays tests, and from now on takes beginnings and pieces from them. Gives them all as one point.
    SuitePoint addTests(std::span<const Inputs> tests, FoundBy means);

    /// True if the front has gained. Unless `inParallel`, the tasks all run on the caller's thread.
    bool makeRound(bool inParallel = true);

    /// Shortest first.
    const std::vector<SuitePointRef>& points() const { return points_; }

    std::int64_t evaluations() const { return evaluations_; }

private:
    SuiteDraft draftFor(int task) const;
    void work(SuiteDraft& draft, int task) const;
    std::vector<ScoredTestRef> someTests(Random& random) const;
    bool merge(std::span<const SuitePointRef> found);

    const CatchSpace& space_;
    CatchRules rules_;
    Options options_;
    Job& job_;
    SuiteArchive archive_;
    std::vector<SuitePointRef> points_;
    std::vector<ScoredTestRef> donors_;
    std::int64_t rounds_ = 0;
    std::int64_t evaluations_ = 0;
};

} // namespace pathfront::inline generate
