#include "core/generate/suites/shorten.h"

#include "core/analysis/budgets.h"
#include "core/explore/shortening.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/postman.h"
#include "core/generate/suites/trim.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

std::int64_t inputsIn(const std::vector<Inputs>& tests) {
    std::int64_t sum = 0;
    for (const Inputs& test : tests) {
        sum += std::ssize(test);
    }
    return sum;
}

class Shortener {
public:
    Shortener(const InitialCoverage& initialCoverage, const std::vector<bool>& wanted, Job& job)
        : initialCoverage_(initialCoverage), goals_(*initialCoverage.tourContext.goals), job_(job), wanted_(wanted),
          first_(trim(goals_, wanted, initialCoverage.tests, job.stopToken())),
          hits_(instrumentedCoverageOf(goals_, first_)) {
        for (std::size_t goal = 0; goal < wanted_.size(); ++goal) {
            wanted_[goal] = wanted_[goal] && hits_[goal];
        }
    }

    Shortened run(std::uint64_t seed, const std::function<void(double)>& report) && {
        const std::int64_t attempts =
            mostSteps_ == 0
                ? 0
                : std::clamp<std::int64_t>(budgets::kMovesOfShortening / (mostWork_ + 20 * mostSteps_), 2, 48);
        Shortened best{first_};
        std::tuple<std::int64_t, std::size_t, std::int64_t> bestRank(inputsIn(first_), first_.size(), -1);
        std::mutex mutex;
        int done = 0;
        job_.forEach(attempts, [&](std::int64_t index, int /*thread*/) {
            Tour tour(initialCoverage_.tourContext, wanted_, styleOf(seed, index), job_.stopToken());
            const bool complete = (index > 0 || followPostman(tour)) && finish(tour);
            std::vector<Inputs> tests = complete ? trim(goals_, wanted_, tour.tests(), job_.stopToken()) : first_;
            const std::tuple rank(inputsIn(tests), tests.size(), index);
            const bool faultless = complete && meetsAll(tests);
            const std::scoped_lock lock(mutex);
            best.evaluations += tour.evaluations();
            report(++done / static_cast<double>(attempts));
            if (faultless && rank < bestRank) {
                bestRank = rank;
                best.tests = std::move(tests);
            }
        });
        dropRepeatsOf(best.tests);
        return best;
    }

private:
    static TourStyle styleOf(std::uint64_t seed, std::int64_t index) {
        return {.seed = Random::derive(seed, index),
                .restartsFreely = index < 2 || index % 4 >= 2,
                .levelFirst = index % 2 == 0,
                .shuffles = index > 1};
    }

    // Each trial replays all tests, so only a small suite gets many.
    void dropRepeatsOf(std::vector<Inputs>& tests) const {
        constexpr std::size_t kShortTest = 12;
        const std::int64_t cost = inputsIn(tests) + std::ssize(wanted_);
        for (Inputs& test : tests) {
            const auto isAsGood = [&](const Inputs& fewer) {
                Inputs before = std::exchange(test, fewer);
                const bool meets = job_.proceed() && meetsAll(tests) && !faultOf(goals_.machine(), fewer).fault;
                test = std::move(before);
                return meets;
            };
            if (test.size() > kShortTest) {
                Inputs shorter = test;
                dropRepeats(goals_.machine(), shorter,
                            budgets::kReplaysOfRepeats / cost * std::ssize(test) / std::ssize(tests), isAsGood);
                test = std::move(shorter);
            }
        }
    }

    bool isPromising(const Tour& tour) const {
        return tour.steps() <= mostSteps_ && tour.work() <= mostWork_ && job_.proceed();
    }

    bool followPostman(Tour& tour) const {
        const Model& model = goals_.machine()->model();
        std::vector<bool> required(model.transitions.size());
        std::vector<int> goalOf(required.size());
        for (int goal = 0; goal < std::ssize(wanted_); ++goal) {
            const std::vector<ReachTarget>& reachTargets = goals_.goals()[goal].reachTargets;
            if (reachTargets.size() == 1 && reachTargets.front().kind == ReachTarget::Kind::Transition) {
                required[reachTargets.front().index] = wanted_[goal];
                goalOf[reachTargets.front().index] = goal;
            }
        }
        return std::ranges::all_of(postmanOrder(model, required, initialCoverage_.tourContext.closed),
                                   [&](int transition) {
                                       if (tour.isOpen(goalOf[transition])) {
                                           tour.advanceTo({ReachTarget::Kind::Transition, transition}, budget_);
                                       }
                                       return isPromising(tour);
                                   });
    }

    // Where it stalls, it takes the initial coverage's test for the next open goal, and ever more if it stalls again.
    bool finish(Tour& tour) const {
        constexpr int kStallsBeforeHaste = 8;
        for (int goal = 0, stalls = 0; tour.openGoals() > 0 && isPromising(tour);) {
            if (tour.advance(budget_)) {
                continue;
            }
            for (int count = 1 + stalls++ / kStallsBeforeHaste; count > 0 && tour.openGoals() > 0; --count) {
                while (!tour.isOpen(goal)) {
                    ++goal;
                }
                const Hit hit = hits_[goal].value_or(Hit{});
                tour.adopt(std::span(first_[hit.test]).first(hit.inputs));
            }
        }
        return tour.openGoals() == 0;
    }

    bool meetsAll(const std::vector<Inputs>& tests) const {
        const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals_, tests);
        for (std::size_t goal = 0; goal < hits.size(); ++goal) {
            if (wanted_[goal] && !hits[goal]) {
                return false;
            }
        }
        return true;
    }

    const InitialCoverage& initialCoverage_;
    const GoalSet& goals_;
    Job& job_;
    std::vector<bool> wanted_;
    std::vector<Inputs> first_;
    std::vector<std::optional<Hit>> hits_;
    std::int64_t budget_ = 2000 + 2 * initialCoverage_.hardestWork;
    std::int64_t mostWork_ = 50'000 + 2 * initialCoverage_.work;
    std::int64_t mostSteps_ = 2 * inputsIn(first_);
};

} // namespace

Shortened shorten(const InitialCoverage& initialCoverage, const std::vector<bool>& wanted, std::uint64_t seed, Job& job,
                  const std::function<void(double)>& report) {
    return Shortener(initialCoverage, wanted, job).run(seed, report);
}

} // namespace pathfront::inline generate
