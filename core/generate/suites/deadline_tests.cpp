#include "core/generate/suites/deadline_tests.h"

#include "core/analysis/budgets.h"
#include "core/analysis/timing.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/distinguishing_suffix.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/margin.h"
#include "core/model/print/printer.h"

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

    /// `test` ends in the input that leaves. A faulty system's timer runs on, as if that had not come.
    std::optional<Inputs> afterLeaving(Inputs test, const Configuration& before, const Configuration& after,
                                       Cell deadline) {
        const Stimulus wait = waitOf(machine_.model(), deadline + marginOf(machine_.model()));
        finder_.machines.load({after, before});
        const Product::Response divergence = finder_.machines.send(wait);
        if (!divergence.faultless) {
            return std::nullopt;
        }
        NodeId node = finder_.graph.start()->to;
        for (const Stimulus& stimulus : std::span(test).first(test.size() - 1)) {
            node = finder_.graph.after(node, stimulus);
        }
        work_ += std::ssize(test);
        const NodeId right = finder_.graph.after(finder_.graph.after(node, test.back()), wait);
        const Inputs suffix =
            divergence.differs ? Inputs() : finder_.suffixOf(right, finder_.graph.after(node, wait), false, 1);
        test.push_back(wait);
        test.insert(test.end(), suffix.begin(), suffix.end());
        const bool isShown = divergence.differs || !suffix.empty();
        return isShown && std::ssize(test) <= tourContext_.maxLength ? std::optional(std::move(test)) : std::nullopt;
    }

    /// The shortest way that was found to fire a transition, which ends with it; empty if there is none.
    Inputs wayTo(int transition) {
        const ReachTarget target{ReachTarget::Kind::Transition, transition};
        Inputs way;
        const auto accepts = [&](const Path& path) {
            way = finder_.graph.stimuli(path.moves);
            return true;
        };
        reachTargets_.add(target);
        work_ +=
            findPath(finder_.graph, reachTargets_,
                     {.maxLength = tourContext_.maxLength, .budget = budgets::kMovesToDeadline, .accepts = accepts},
                     stop_)
                .work;
        reachTargets_.remove(target);
        return way;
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

std::vector<CancellationTest> cancellationTests(const InitialCoverage& initialCoverage, Job& job) {
    const GoalSet& goals = *initialCoverage.tourContext.goals;
    const Machine& machine = *goals.machine();
    const Model& written = goals.real()->model().written();
    std::vector<const Transition*> timeouts;
    for (const Transition& transition : written.transitions) {
        timeouts.insert(timeouts.end(), transition.after > 0 ? 1 : 0, &transition);
    }
    if (timeouts.empty() || written.outputs.empty()) {
        return {};
    }
    DeadlineTester tester(initialCoverage.tourContext, job.stopToken());
    Executor executor(goals.machine());
    const auto isActive = [&](const Configuration& configuration, int state) {
        return std::ranges::count(machine.activeStates(configuration.place), state) > 0;
    };
    std::vector<CancellationTest> tests;
    for (int t = 0; t < std::ssize(written.transitions) && tester.hasBudget() && job.proceed(); ++t) {
        const Transition& leaving = written.transitions[t];
        const std::vector<int> exited =
            written.isChart() ? statesExitedBy(written, leaving) : std::vector{leaving.source};
        const auto isCancelled = [&](const Transition* timeout) {
            return std::ranges::count(exited, timeout->source) > 0;
        };
        const bool mayCancel =
            leaving.input != kNoInput && !leaving.stays && std::ranges::any_of(timeouts, isCancelled);
        const Inputs way = mayCancel ? tester.wayTo(t) : Inputs();
        Configuration before;
        Configuration after;
        executor.start();
        for (const Stimulus& stimulus : way) {
            executor.save(before);
            executor.send(stimulus.input, stimulus.arguments);
        }
        executor.save(after);
        for (const Transition* timeout : way.empty() ? std::span<const Transition*>() : timeouts) {
            if (isActive(before, timeout->source) && !isActive(after, timeout->source)) {
                if (std::optional<Inputs> test = tester.afterLeaving(way, before, after, timeout->after)) {
                    tests.push_back(
                        {printName(timeout->name) + " not after " + printName(leaving.name), std::move(*test)});
                }
            }
        }
    }
    return tests;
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
