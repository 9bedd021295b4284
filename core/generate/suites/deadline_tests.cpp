#include "core/generate/suites/deadline_tests.h"

#include "core/generate/suites/coverage.h"
#include "core/generate/suites/distinguishing_suffix.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

class DeadlineTester {
public:
    DeadlineTester(const TourContext& tourContext, const std::stop_token& stop)
        : tourContext_(tourContext), machine_(*tourContext.rules->machine()), stop_(stop),
          finder_(tourContext.rules, stop), reachTargets_(machine_.model(), tourContext.closed),
          executor_(tourContext.rules->machine()) {}

    bool hasBudget() const { return finder_.work < kAllWork; }

    /// `known` ends in the goal, and is used if no shorter way will do.
    std::optional<Inputs> testFor(const CoverGoal& goal, const Inputs& known) {
        constexpr std::int64_t kBudget = 20'000;
        constexpr int kMostWays = 16;
        std::optional<Inputs> test;
        int ways = 0;
        const auto accepts = [&](const Path& path) {
            Inputs lead;
            appendStimuli(finder_.graph, path, lead);
            test = extended(std::move(lead), goal.moment);
            return test || ++ways == kMostWays;
        };
        reachTargets_.add(goal.reachTargets.front());
        finder_.work += findPath(finder_.graph, reachTargets_,
                                 {.maxLength = tourContext_.maxLength, .budget = kBudget, .accepts = accepts}, stop_)
                            .work;
        reachTargets_.remove(goal.reachTargets.front());
        return test || known.empty() ? test : extended(known, goal.moment);
    }

private:
    static constexpr std::int64_t kAllWork = 4'000'000;
    static constexpr std::size_t kMostProbes = 8;
    using NodeId = MoveGraph::NodeId;

    std::optional<Inputs> extended(Inputs test, CoverGoal::Moment moment) {
        NodeId node = finder_.graph.start()->to;
        bool sound = executor_.start();
        for (const Stimulus& stimulus : std::span(test).first(test.size() - 1)) {
            node = finder_.after(node, stimulus);
            sound = sound && executor_.send(stimulus.input, stimulus.arguments);
        }
        finder_.work += std::ssize(test);
        Configuration before;
        executor_.save(before);
        const MachinePair::Response parting =
            sound ? finder_.machines.part(before, test.back(), moment) : MachinePair::Response();
        if (!parting.sound) {
            return std::nullopt;
        }
        const int wait = machine_.model().wait.value();
        const NodeId here = finder_.after(node, test.back());
        const NodeId beyond = moment == CoverGoal::Moment::BeforeDeadline
                                  ? finder_.after(here, {wait, {{1}}})
                                  : finder_.after(node, {wait, {{test.back().arguments.cells[0] - 1}}});
        const Inputs suffix = finder_.suffixOf(here, beyond, parting.differs, kMostProbes);
        const auto room = tourContext_.maxLength - std::ssize(test);
        test.insert(test.end(), suffix.begin(),
                    suffix.begin() + std::clamp<std::ptrdiff_t>(room, 0, std::ssize(suffix)));
        return parting.differs || (!suffix.empty() && room >= std::ssize(suffix)) ? std::optional(test) : std::nullopt;
    }

    const TourContext& tourContext_;
    const Machine& machine_;
    std::stop_token stop_;
    DistinguishingSuffixFinder finder_;
    ReachTargetSet reachTargets_;
    Executor executor_;
};

} // namespace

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
        const Inputs known = hit ? Inputs(initialCoverage.tests[hit->test].begin(),
                                          initialCoverage.tests[hit->test].begin() + hit->inputs)
                                 : Inputs();
        if (std::optional<Inputs> test = tester.testFor(goals.goals()[goal], known)) {
            tests.push_back({goal, std::move(*test)});
        }
    }
    return tests;
}

} // namespace pathfront::inline generate
