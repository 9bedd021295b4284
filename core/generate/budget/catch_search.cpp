#include "core/generate/budget/catch_search.h"

#include "core/generate/budget/extremal_suites.h"
#include "core/generate/budget/greedy_suites.h"

#include <numeric>
#include <set>

namespace pathfront::inline generate {

CatchSearch::CatchSearch(const CatchSpace& space, CatchRules rules, Options options, Job& job)
    : space_(space), rules_(std::move(rules)), options_(options), job_(job) {}

SuiteDraft CatchSearch::draftFor(int task) const {
    return {space_, rules_, archive_, Random::derive(options_.seed, rounds_ * kTasks + task), job_.stopToken()};
}

SuitePoint CatchSearch::addTests(std::span<const Inputs> tests, FoundBy means) {
    SuiteDraft draft = draftFor(0);
    std::vector<TestPrefix> all;
    for (const Inputs& test : tests) {
        const ScoredTestRef scored = donors_.emplace_back(draft.score(test));
        draft.offerWith(all.emplace_back(scored, static_cast<int>(scored->inputs.size())), means);
    }
    if (!rules_.meetsTarget) {
        growFromTests(draft, donors_);
    }
    draft.load(all);
    evaluations_ += draft.work();
    merge(draft.archive().points());
    return {draft.inputs(), draft.caught(), std::move(all), means, evaluations_};
}

bool CatchSearch::makeRound(bool inParallel) {
    std::erase_if(points_, [this](const SuitePointRef& point) { return point->inputs > rules_.maxInputs; });
    std::vector<std::vector<SuitePointRef>> found(kTasks);
    std::vector<std::int64_t> steps(kTasks);
    const auto run = [&](std::int64_t task, int /*thread*/) {
        SuiteDraft draft = draftFor(static_cast<int>(task));
        work(draft, static_cast<int>(task));
        found[task] = draft.archive().points();
        steps[task] = draft.work();
    };
    if (inParallel) {
        job_.forEach(kTasks, run);
    }
    for (int task = 0; !inParallel && task < kTasks && job_.proceed(); ++task) {
        run(task, 0);
    }
    ++rounds_;
    evaluations_ += std::reduce(steps.begin(), steps.end());
    return std::ranges::count_if(found, [this](const std::vector<SuitePointRef>& own) { return merge(own); }) > 0;
}

void CatchSearch::work(SuiteDraft& draft, int task) const {

    Random& random = draft.random();
    const bool isSingle = rules_.meetsTarget != nullptr;
    if (points_.empty() || (rounds_ == 0 && !isSingle)) {
        growByWalks(draft, options_.stepsOfTask);
    } else if (task == 0 && !isSingle) {
        growFromTests(draft, someTests(random));
    } else if (!options_.mutates || (task == 1 && rounds_ % 2 == 1)) {
        // Half of the time it goes on from a point, and so can reach beyond what one task has the steps for.
        if (!isSingle && random.chance(0.5)) {
            draft.load(points_[random.below(static_cast<int>(points_.size()))]->tests);
        }
        growByWalks(draft, options_.stepsOfTask);
    } else {
        ExtremalSuites(draft, points_, donors_, options_.tau).search(options_.stepsOfTask);
    }
}

// A greedy choice from all the tests would be the same each time.
std::vector<ScoredTestRef> CatchSearch::someTests(Random& random) const {
    constexpr int kPoints = 12;
    std::vector<ScoredTestRef> tests = donors_;
    std::set<ScoredTestRef> taken(tests.begin(), tests.end());
    for (int i = 0; i < kPoints; ++i) {
        for (const TestPrefix& prefix : points_[random.below(static_cast<int>(points_.size()))]->tests) {
            if (taken.insert(prefix.test).second) {
                tests.push_back(prefix.test);
            }
        }
    }
    return tests;
}

bool CatchSearch::merge(std::span<const SuitePointRef> found) {
    bool hasGained = false;
    for (const SuitePointRef& point : found) {
        if (archive_.admits(point->inputs, point->caught)) {
            auto dated = std::make_shared<SuitePoint>(*point);
            dated->evaluation = evaluations_;
            hasGained = archive_.offer(dated);
        }
    }
    points_ = archive_.points();
    return hasGained;
}

} // namespace pathfront::inline generate
