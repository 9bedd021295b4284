#include "core/generate/suites/deadline_tests.h"

#include "core/analysis/budgets.h"
#include "core/analysis/timing.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/distinguishing_suffix.h"

#include <algorithm>
#include <set>

namespace pathfront::inline generate {
namespace {

class DeadlineTester {
public:
    DeadlineTester(const TourContext& tourContext, const std::stop_token& stop)
        : tourContext_(tourContext), machine_(*tourContext.rules->machine()), stop_(stop),
          finder_(tourContext.rules, stop), reachTargets_(machine_.model(), tourContext.closed),
          executor_(tourContext.rules->machine()) {}

    bool hasBudget() const { return work_ + finder_.work() < budgets::kMovesOfDeadlineTests; }

    /// `known` ends in the goal, and is used if no shorter way will do.
    std::optional<Inputs> testFor(const CoverGoal& goal, const Inputs& known) {
        constexpr int kMostWays = 16;
        std::optional<Inputs> test;
        int ways = 0;
        const auto accepts = [&](const Path& path) {
            test = extended(finder_.graph.stimuli(path.moves), goal.moment);
            return test || ++ways == kMostWays;
        };
        std::ranges::for_each(goal.reachTargets, [this](ReachTarget target) { reachTargets_.add(target); });
        const PathQuery query{
            .maxLength = tourContext_.maxLength, .budget = budgets::kMovesToDeadline, .accepts = accepts};
        const PathResult found = findPath(finder_.graph, reachTargets_, query, stop_);
        work_ += found.work;
        std::ranges::for_each(goal.reachTargets, [this](ReachTarget target) { reachTargets_.remove(target); });
        return test || known.empty() ? test : extended(known, goal.moment);
    }

private:
    static constexpr std::size_t kMostProbes = 8;
    using NodeId = MoveGraph::NodeId;

    std::optional<Inputs> extended(Inputs test, CoverGoal::Moment moment) {
        NodeId node = finder_.graph.start()->to;
        bool faultless = executor_.start();
        for (const Stimulus& stimulus : std::span(test).first(test.size() - 1)) {
            node = finder_.graph.after(node, stimulus);
            faultless = faultless && executor_.send(stimulus.input, stimulus.arguments);
        }
        work_ += std::ssize(test);
        Configuration before;
        executor_.save(before);
        const Product::Response divergence =
            faultless ? divergeAtDeadline(finder_.machines, before, test.back(), moment) : Product::Response();
        if (!divergence.faultless) {
            return std::nullopt;
        }
        const Model& model = machine_.model();
        const Cell error = clockErrorAt(model, moment);
        const NodeId here = finder_.graph.after(node, test.back());
        const NodeId beyond =
            moment == CoverGoal::Moment::BeforeDeadline ? finder_.graph.after(here, waitOf(model, error))
            : moment == CoverGoal::Moment::OnDeadline
                ? finder_.graph.after(node, waitOf(model, std::max<Cell>(test.back().arguments.cells[0] + error, 0)))
                : here;
        // The input with the comparison has mostly shown it already.
        const bool isDone = divergence.differs &&
                            (moment == CoverGoal::Moment::BeforeChange || moment == CoverGoal::Moment::AfterChange);
        if (isDone) {
            return test;
        }
        const Inputs suffix = finder_.suffixOf(here, beyond, divergence.differs, kMostProbes);
        const auto room = tourContext_.maxLength - std::ssize(test);
        test.insert(test.end(), suffix.begin(),
                    suffix.begin() + std::clamp<std::ptrdiff_t>(room, 0, std::ssize(suffix)));
        return divergence.differs || (!suffix.empty() && room >= std::ssize(suffix)) ? std::optional(test)
                                                                                     : std::nullopt;
    }

    const TourContext& tourContext_;
    const Machine& machine_;
    std::stop_token stop_;
    DistinguishingSuffixFinder finder_;
    ReachTargetSet reachTargets_;
    Executor executor_;
    std::int64_t work_ = 0;
};

} // namespace

std::vector<int> deadlinesShownBy(const GoalSet& goals, const Inputs& test) {
    if (!goals.machine()->model().wait) {
        return {};
    }
    GoalRunner runner(goals);
    Product machines(goals.machine(), goals.machine());
    std::set<int> shown;
    Configuration before;
    bool faultless = runner.start();
    for (std::size_t at = 0; faultless && at < test.size(); ++at) {
        runner.executor().save(before);
        faultless = runner.send(test[at]);
        for (const int goal : runner.met()) {
            const CoverGoal::Moment moment = goals.goals()[goal].moment;
            if (moment != CoverGoal::Moment::Other && !shown.contains(goal) &&
                areToldApart(machines, divergeAtDeadline(machines, before, test[at], moment),
                             std::span(test).subspan(at + 1))) {
                shown.insert(goal);
            }
        }
    }
    return {shown.begin(), shown.end()};
}

std::vector<DeadlineTest> deadlineTests(const InitialCoverage& initialCoverage, const std::vector<bool>& wanted,
                                        Job& job) {
    const GoalSet& goals = *initialCoverage.tourContext.goals;
    if (!goals.real()->model().wait || goals.real()->model().outputs.empty()) {
        return {};
    }
    const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, initialCoverage.tests);
    DeadlineTester tester(initialCoverage.tourContext, job.stopToken());
    std::vector<DeadlineTest> tests;
    for (int goal = 0; goal < std::ssize(hits) && tester.hasBudget() && job.proceed(); ++goal) {
        if (!wanted[goal] || goals.goals()[goal].moment == CoverGoal::Moment::Other ||
            initialCoverage.infeasible[goal]) {
            continue;
        }
        const std::optional<Hit> hit = hits[goal];
        const Inputs known = hit ? inputsUpTo(*hit, initialCoverage.tests) : Inputs();
        if (std::optional<Inputs> test = tester.testFor(goals.goals()[goal], known)) {
            tests.push_back({goal, std::move(*test)});
        }
    }
    return tests;
}

} // namespace pathfront::inline generate
