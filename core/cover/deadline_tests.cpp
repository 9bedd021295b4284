#include "core/cover/deadline_tests.h"

#include "core/cover/coverage.h"
#include "core/cover/sequel_finder.h"

#include <algorithm>

namespace pathfront {
namespace {

class DeadlineTester {
public:
    DeadlineTester(const Terrain& terrain, const std::stop_token& stop)
        : terrain_(terrain), machine_(*terrain.rules->machine()), stop_(stop), finder_(terrain.rules, stop),
          aims_(machine_.model(), terrain.closed), executor_(terrain.rules->machine()) {}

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
        aims_.add(goal.aims.front());
        finder_.work += findPath(finder_.graph, aims_,
                                 {.maxLength = terrain_.maxLength, .budget = kBudget, .accepts = accepts}, stop_)
                            .work;
        aims_.remove(goal.aims.front());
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
        const Twins::Response parting = sound ? finder_.twins.part(before, test.back(), moment) : Twins::Response();
        if (!parting.sound) {
            return std::nullopt;
        }
        const int wait = machine_.model().wait.value();
        const NodeId here = finder_.after(node, test.back());
        const NodeId beyond = moment == CoverGoal::Moment::BeforeDeadline
                                  ? finder_.after(here, {wait, {{1}}})
                                  : finder_.after(node, {wait, {{test.back().arguments.cells[0] - 1}}});
        const Inputs sequel = finder_.sequelOf(here, beyond, parting.differs, kMostProbes);
        const auto room = terrain_.maxLength - std::ssize(test);
        test.insert(test.end(), sequel.begin(),
                    sequel.begin() + std::clamp<std::ptrdiff_t>(room, 0, std::ssize(sequel)));
        return parting.differs || (!sequel.empty() && room >= std::ssize(sequel)) ? std::optional(test) : std::nullopt;
    }

    const Terrain& terrain_;
    const Machine& machine_;
    std::stop_token stop_;
    SequelFinder finder_;
    AimSet aims_;
    Executor executor_;
};

} // namespace

std::vector<DeadlineTest> deadlineTests(const Survey& survey, const std::vector<bool>& wanted, Job& job) {
    const GoalSet& goals = *survey.terrain.goals;
    if (!goals.real()->model().wait || goals.real()->model().outputs.empty()) {
        return {};
    }
    const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, survey.tests);
    DeadlineTester tester(survey.terrain, job.stopToken());
    std::vector<DeadlineTest> tests;
    for (int goal = 0; goal < std::ssize(hits) && tester.hasBudget() && job.proceed(); ++goal) {
        if (!wanted[goal] || goals.goals()[goal].moment == CoverGoal::Moment::Other || survey.infeasible[goal]) {
            continue;
        }
        const std::optional<Hit> hit = hits[goal];
        const Inputs known =
            hit ? Inputs(survey.tests[hit->test].begin(), survey.tests[hit->test].begin() + hit->inputs) : Inputs();
        if (std::optional<Inputs> test = tester.testFor(goals.goals()[goal], known)) {
            tests.push_back({goal, std::move(*test)});
        }
    }
    return tests;
}

} // namespace pathfront
