#include "core/analysis/chart_abstraction.h"
#include "core/analysis/firing_conditions.h"
#include "core/analysis/solver/last_writers.h"
#include "core/explore/portfolio.h"
#include "core/generate/fronts/front_search.h"
#include "core/generate/fronts/target_goal.h"
#include "core/generate/suites/criteria.h"
#include "tests/app/verdicts/exhaustive.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <deque>

// Each kind of proof is held, by itself, against sending every input in every configuration.

namespace pathfront::testing {
namespace {

/// A random finite model, with goals for its transitions or its conditions, and what is true of them.
struct Subject {
    explicit Subject(std::uint64_t seed)
        : text(makeModel(seed, {.rich = seed % 3 == 0,
                                .finite = true,
                                .realSystems = seed % 4 == 1,
                                .claims = seed % 5 == 0,
                                .chart = seed % 7 == 1,
                                .data = seed % 11 < 2})),
          goals(machineOf(text), seed % 2 == 0 ? Criterion::Conditions : Criterion::Transitions),
          truth(testing::explore(goals)) {}

    bool isUsable() const { return truth.complete && !truth.configurations.empty(); }

    std::string text;
    GoalSet goals;
    Exploration truth;
};

/// Calls `refutes(subject)` on random models. It gives a function that says whether a reach target is infeasible.
template <typename Refutes>
void holdRefutations(int cases, int leastProofs, const Refutes& refutes) {
    int proofs = 0;
    checkProperty(cases, [&](std::uint64_t seed) {
        const Subject subject(seed);
        RC_LOG(subject.text);
        RC_PRE(subject.isUsable());
        const Prover prover(subject.goals.machine());
        const auto isInfeasible = refutes(*subject.goals.machine(), prover);
        for (std::size_t goal = 0; goal < subject.goals.goals().size(); ++goal) {
            const std::vector<ReachTarget>& reachTargets = subject.goals.goals()[goal].reachTargets;
            if (std::ranges::all_of(reachTargets, isInfeasible)) {
                RC_LOG(subject.goals.goals()[goal].name + "\n");
                RC_ASSERT(!subject.truth.met[goal]);
                proofs += std::ranges::all_of(reachTargets, [&](ReachTarget t) { return prover.refute(t).has_value(); })
                              ? 0
                              : 1;
            }
        }
    });
    QVERIFY2(proofs >= leastProofs, qPrintable(QString("only %1 proofs were beyond value ranges").arg(proofs)));
}

/// The fewest inputs that fire a goal's target and at least so many members, by that number.
std::map<int, int> fewestInputsFor(const TargetGoal& goal, const Exploration& truth) {
    const auto with = [&](std::uint64_t members, const std::vector<int>& fired) {
        for (const int transition : fired) {
            members |= goal.member(transition) < goal.affectingCount()
                           ? std::uint64_t{1} << static_cast<unsigned>(goal.member(transition))
                           : 0;
        }
        return members;
    };
    std::map<int, int> fewest;
    std::set<std::pair<int, std::uint64_t>> seen;
    for (std::deque<std::tuple<int, std::uint64_t, int>> queue{{0, with(0, truth.firedAtStart), 0}}; !queue.empty();
         queue.pop_front()) {
        const auto [configuration, members, inputs] = queue.front();
        for (int count = (members & 1U) != 0 ? std::popcount(members) : 0; count > 0; --count) {
            fewest.try_emplace(count, inputs);
        }
        for (const Exploration::Edge& edge : truth.edges[configuration]) {
            if (seen.emplace(edge.to, with(members, edge.fired)).second) {
                queue.emplace_back(edge.to, with(members, edge.fired), inputs + 1);
            }
        }
    }
    return fewest;
}

} // namespace

class ProofsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aSlicedSearchMeetsJustWhatCanBeMet() {
        int proofs = 0;
        checkProperty(120, [&](std::uint64_t seed) {
            const Subject subject(seed);
            RC_LOG(subject.text);
            RC_PRE(subject.isUsable());
            const MachineRef& machine = subject.goals.machine();
            const auto rules = std::make_shared<MoveRules>(machine);
            for (std::size_t goal = 0; goal < subject.goals.goals().size(); ++goal) {
                const std::vector<ReachTarget>& reachTargets = subject.goals.goals()[goal].reachTargets;
                std::vector<int> watches;
                for (const auto [kind, index] : reachTargets) {
                    watches.insert(watches.end(), kind == ReachTarget::Kind::Watch ? 1 : 0, index);
                }
                ExhaustiveSearch search({rules, rules->slicer().sliceFor(reachTargets), watches});
                if (!search.system().obstacle().empty() || subject.goals.goals()[goal].givenAtStart) {
                    continue;
                }
                Job(2, std::nullopt, [&](Job& job) {
                    search.run(2'000'000, 1U << 28U, job, [] { return false; });
                }).wait();
                RC_LOG(subject.goals.goals()[goal].name + "\n");
                bool isMet = false;
                for (const ReachTarget reachTarget : reachTargets) {
                    if (const auto witness =
                            search.hasMet(reachTarget) ? search.witnessOf(reachTarget) : std::nullopt) {
                        RC_ASSERT(
                            SolverGoal(machine->model(), reachTarget).replay(machine, nullptr, *witness).achieved);
                    }
                    isMet = isMet || search.hasMet(reachTarget);
                }
                RC_ASSERT(!search.isComplete() || isMet || !subject.truth.met[goal]);
                proofs += search.isComplete() && !isMet ? 1 : 0;
            }
        });
        QVERIFY(proofs > 100);
    }

    void aControlGraphHasAnEdgeForAllThatCanBeMet() {
        for (const auto precision : {ControlGraph::Precision::LastFired, ControlGraph::Precision::Values}) {
            holdRefutations(150, 5, [&](const Machine& machine, const Prover& prover) {
                const std::shared_ptr graph = ControlGraph::build(
                    machine, prover.ranges(), precision, refutedTransitions(machine.model(), prover), 20'000'000, {});
                return [graph](ReachTarget reachTarget) { return graph && graph->locationsOf(reachTarget).empty(); };
            });
        }
    }

    void aChartsAbstractionsFireAllThatItCan() {
        int timeOuts = 0;
        int smallerSlices = 0;
        checkProperty(80, [&](std::uint64_t seed) {
            const std::string text =
                QString::fromStdString(
                    makeModel(seed,
                              {.transitions = 8, .rich = false, .finite = true, .realSystems = true, .chart = true}))
                    .replace("3ms", "6ms")
                    .replace("1ms", "3ms")
                    .toStdString();
            RC_LOG(text);
            const MachineRef machine = machineOf(text);
            const Model& model = machine->model();
            const auto exploreAll = [&](const Model& any) {
                return testing::explore(GoalSet(machine, instrumentTransitions(any)));
            };
            const Exploration truth = exploreAll(model);
            const Exploration untimed = model.wait ? exploreAll(withoutDurations(model)) : truth;
            const Exploration ticking = model.wait ? exploreAll(withTimeInTicks(model).value()) : truth;
            const ChartSlicer slicer(model.written());
            for (int t = 0; t < std::ssize(truth.met); ++t) {
                if (truth.met[t]) {
                    const std::vector<bool> kept = slicer.keptFor(t);
                    const Exploration slice = exploreAll(slicer.sliceOf(kept));
                    RC_ASSERT(!untimed.complete || untimed.met[t]);
                    RC_ASSERT(!ticking.complete || ticking.met[t]);
                    RC_ASSERT(!slice.complete || slice.met[std::count(kept.begin(), kept.begin() + t, true)]);
                    timeOuts += model.transitions[t].written().after > 0 ? 1 : 0;
                    smallerSlices += slice.met.size() < truth.met.size() ? 1 : 0;
                }
            }
        });
        QVERIFY(timeOuts > 10 && smallerSlices > 10);
    }

    void aChartsTransitionFiresJustWhenItsConditionHolds() {
        int standIns = 0;
        checkProperty(300, [&](std::uint64_t seed) {
            const std::string text = makeModel(seed, {.transitions = 20, .rich = false, .finite = true, .chart = true});
            RC_LOG(text);
            const MachineRef machine = machineOf(text);
            InstrumentedModel watched{machine->model()};
            for (int t = 0; t < machine->model().declaredTransitions(); ++t) {
                watched.watch(machine->model().transitions[machine->asTried(t)], firingCondition(*machine, t));
            }
            Executor executor(std::make_shared<Machine>(watched.model));
            Random random(seed);
            bool faultless = executor.start();
            for (const Stimulus& stimulus : makeStimuli(*machine, 30, random)) {
                WatchRecorder recorder;
                faultless = faultless && executor.send(stimulus.input, stimulus.arguments, &recorder);
                for (int t = 0; faultless && t < machine->model().declaredTransitions(); ++t) {
                    const bool fired = std::ranges::count(executor.fired(), t) > 0;
                    RC_ASSERT(fired == (std::ranges::count(recorder.held, t) > 0));
                    standIns += fired && machine->asTried(t) != t ? 1 : 0;
                }
            }
        });
        QVERIFY(standIns > 100);
    }

    void lastWritersRefuteOnlyWhatCannotBeMet() {
        holdRefutations(40, 3, [](const Machine& machine, const Prover& prover) {
            return [&](ReachTarget reachTarget) {
                return refuteByLastWriters(machine, prover.ranges(), {machine.model(), reachTarget}, {}).has_value();
            };
        });
    }

    void noTestIsShorterThanAPointThatIsProvedShortest() {
        int proved = 0;
        checkProperty(40, [&](std::uint64_t seed) {
            const std::string text = makeModel(
                seed,
                {.transitions = 9, .rich = false, .finite = true, .realSystems = seed % 4 == 1, .data = seed % 5 == 2});
            RC_LOG(text);
            const MachineRef machine = machineOf(text);
            const Exploration truth = testing::explore(GoalSet(machine, Criterion::States));
            RC_PRE(truth.complete && !truth.configurations.empty() && truth.configurations.size() < 2000);
            FrontOptions options{.targets = allTransitions(*machine), .evaluations = seed % 2 == 0 ? 300 : 20'000};
            options.targets.resize(machine->model().declaredTransitions());
            const Dependence dependence(machine->model(), options.control);
            const FrontResult result = FrontSearch(machine, options).wait();
            for (const auto& front : result.fronts) {
                const std::map<int, int> fewest =
                    fewestInputsFor({*machine, front->target, dependence.setsOf(front->target)}, truth);
                for (const FrontPoint& point : front->points) {
                    RC_ASSERT(!point.isShortest || std::ssize(point.stimuli) <= fewest.at(point.affectingFired));
                    proved += point.isShortest ? 1 : 0;
                }
            }
        });
        QVERIFY(proved > 100);
    }
};

PATHFRONT_SUITE(ProofsTest)

} // namespace pathfront::testing

#include "proofs_test.moc"
