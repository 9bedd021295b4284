#include "core/cover/deadline_tests.h"

#include "core/cover/coverage.h"
#include "core/cover/twins.h"
#include "core/model/placeholders.h"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace pathfront {
namespace {

class DeadlineTester {
public:
    DeadlineTester(const Terrain& terrain, const std::stop_token& stop)
        : terrain_(terrain), machine_(*terrain.rules->machine()), stop_(stop), graph_(terrain.rules, stop),
          aims_(machine_.model(), terrain.closed), executor_(terrain.rules->machine()),
          twins_(terrain.rules->machine()) {}

    bool hasBudget() const { return work_ < kAllWork; }

    /// `known` ends in the goal, and is used if no shorter way will do.
    std::optional<Inputs> testFor(const CoverGoal& goal, const Inputs& known) {
        constexpr std::int64_t kBudget = 20'000;
        constexpr int kMostWays = 16;
        std::optional<Inputs> test;
        int ways = 0;
        const auto accepts = [&](const Path& path) {
            Inputs lead;
            appendStimuli(graph_, path, lead);
            test = extended(std::move(lead), goal.moment);
            return test || ++ways == kMostWays;
        };
        aims_.add(goal.aims.front());
        work_ +=
            findPath(graph_, aims_, {.maxLength = terrain_.maxLength, .budget = kBudget, .accepts = accepts}, stop_)
                .work;
        aims_.remove(goal.aims.front());
        return test || known.empty() ? test : extended(known, goal.moment);
    }

private:
    static constexpr std::int64_t kAllWork = 4'000'000;
    using NodeId = MoveGraph::NodeId;

    NodeId after(NodeId node, const Stimulus& stimulus) {
        const MoveGraph::Move* move = graph_.follow(node, stimulus);
        return move != nullptr ? move->to : node;
    }

    std::optional<Inputs> extended(Inputs test, CoverGoal::Moment moment) {
        NodeId node = graph_.start()->to;
        bool sound = executor_.start();
        for (const Stimulus& stimulus : std::span(test).first(test.size() - 1)) {
            node = after(node, stimulus);
            sound = sound && executor_.send(stimulus.input, stimulus.arguments);
        }
        work_ += std::ssize(test);
        Configuration before;
        executor_.save(before);
        const Twins::Response parting = sound ? twins_.part(before, test.back(), moment) : Twins::Response();
        if (!parting.sound) {
            return std::nullopt;
        }
        const int wait = machine_.model().wait.value();
        const NodeId here = after(node, test.back());
        const NodeId beyond = moment == CoverGoal::Moment::BeforeDeadline
                                  ? after(here, {wait, {{1}}})
                                  : after(node, {wait, {{test.back().arguments.cells[0] - 1}}});
        const Inputs sequel = sequelOf(here, beyond, parting.differs);
        const auto room = terrain_.maxLength - std::ssize(test);
        test.insert(test.end(), sequel.begin(),
                    sequel.begin() + std::clamp<std::ptrdiff_t>(room, 0, std::ssize(sequel)));
        return parting.differs || (!sequel.empty() && room >= std::ssize(sequel)) ? std::optional(test) : std::nullopt;
    }

    bool carriesToken(const Stimulus& stimulus) const {
        return std::ranges::any_of(machine_.tokenArguments(stimulus.input),
                                   [&](int cell) { return stimulus.arguments.cells[cell] > kNeverIssued; });
    }

    /// What either twin would react to. Those that prove a token come first, then those that do more than stay.
    Inputs candidates(NodeId here, NodeId beyond) {
        std::vector<std::pair<int, Stimulus>> ranked;
        for (const NodeId node : {here, beyond}) {
            for (const MoveGraph::Move& move : graph_.moves(node)) {
                Stimulus stimulus = graph_.stimulus(move);
                const bool stays = move.fired.empty() || machine_.model().transitions[move.fired.front()].stays;
                if (move.input != machine_.model().wait) {
                    ranked.emplace_back((stays ? 2 : 0) + (carriesToken(stimulus) ? 0 : 1), std::move(stimulus));
                }
            }
        }
        std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
        Inputs all;
        for (const auto& [rank, stimulus] : ranked) {
            if (std::ranges::find(all, stimulus) == all.end()) {
                all.push_back(stimulus);
            }
        }
        work_ += std::ssize(ranked);
        return all;
    }

    /// Whether the last input left all that the model declares as it was, and the time running.
    bool changedNothing(const Configuration& before) const {
        const Model& model = machine_.model();
        const Configuration now = twins_.place().right;
        for (int v = 0; v < std::ssize(model.variables); ++v) {
            const Variable& variable = model.variables[v];
            const auto cellsIn = [&](const Configuration& c) {
                return std::span(c.variables.cells).subspan(variable.offset, variable.type->cells);
            };
            if ((!variable.hidden || v == model.timeInState) && !std::ranges::equal(cellsIn(before), cellsIn(now))) {
                return false;
            }
        }
        return now.state == before.state && now.variables.strings == before.variables.strings;
    }

    // A system may be wrong for one input only, so each that tells and changes nothing is sent, and then one that does.
    // Models are often silent on what they ignore, so such an input is sent only with a token, or as a last resort.
    Inputs sequelOf(NodeId here, NodeId beyond, bool shown) {
        const Twins::Place fork = twins_.place();
        Inputs probes;
        std::optional<Stimulus> last;
        Inputs ignored;
        for (const Stimulus& stimulus : candidates(here, beyond)) {
            twins_.moveTo(fork);
            const Twins::Response response = twins_.send(stimulus);
            if (!response.differs) {
                continue;
            }
            if (response.ignored && !carriesToken(stimulus)) {
                ignored = {stimulus};
            } else if (!changedNothing(fork.right)) {
                last = last.value_or(stimulus);
            } else if (hasRoomFor(probes, stimulus)) {
                probes.push_back(stimulus);
            }
        }
        if (last) {
            probes.push_back(*last);
        }
        if (probes.empty() && !shown) {
            probes = longerSequel(here, fork);
        }
        return probes.empty() && !shown ? ignored : probes;
    }

    static bool hasRoomFor(const Inputs& probes, const Stimulus& stimulus) {
        constexpr std::size_t kMostProbes = 8;
        constexpr int kMostOfOneInput = 2;
        return probes.size() < kMostProbes &&
               std::ranges::count(probes, stimulus.input, &Stimulus::input) < kMostOfOneInput;
    }

    /// Breadth first.
    Inputs longerSequel(NodeId here, const Twins::Place& fork) {
        constexpr std::size_t kMostPlaces = 200;

        struct Visit {
            NodeId node;
            Twins::Place place;
            Inputs inputs;
        };

        std::deque<Visit> pending{{here, fork, {}}};
        std::unordered_set<std::uint64_t> seen;
        for (; !pending.empty() && seen.size() < kMostPlaces && !stop_.stop_requested(); pending.pop_front()) {
            for (const MoveGraph::Move& move : graph_.moves(pending.front().node)) {
                ++work_;
                Inputs inputs = pending.front().inputs;
                twins_.moveTo(pending.front().place);
                const Twins::Response response = twins_.send(inputs.emplace_back(graph_.stimulus(move)));
                if (response.differs) {
                    return inputs;
                }
                const Twins::Place place = twins_.place();
                if (response.sound && place.right != place.wrong &&
                    seen.insert(Random::derive(place.right.hash(), place.wrong.hash())).second) {
                    pending.push_back({move.to, place, std::move(inputs)});
                }
            }
        }
        return {};
    }

    const Terrain& terrain_;
    const Machine& machine_;
    std::stop_token stop_;
    MoveGraph graph_;
    AimSet aims_;
    Executor executor_;
    Twins twins_;
    std::int64_t work_ = 0;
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
