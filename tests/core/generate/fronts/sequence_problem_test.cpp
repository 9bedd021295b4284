#include "core/generate/fronts/sequence_problem.h"

#include "core/engine/stimuli.h"
#include "core/search/mgeo_vsl.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <cmath>

namespace pathfront::testing {
namespace {

std::shared_ptr<const TargetGoal> goalOf(const MachineRef& machine, int target) {
    return std::make_shared<TargetGoal>(*machine, target,
                                        Dependence(machine->model(), ControlKind::Ntscd).setsOf(target));
}

/// How many mutants an evaluator scores otherwise than plain execution does, and how many faults one misses. The convoy
/// may decline a string only if there is a count for that.
int disagreements(const MachineRef& machine, int target, int maxLength, MgeoSettings settings, std::uint64_t seed,
                  int* declined = nullptr) {
    const auto species = std::make_shared<ParameterSpecies>(machine);
    const auto goal = goalOf(machine, target);
    SequenceProblem plain(machine, species, goal, maxLength);
    CachedEvaluator<LargeMemberSet> cached(machine, species, goal, {});
    BatchEvaluator batchExecutor(machine, species, goal, {});
    FaultLog cachedFaults;
    FaultLog batchFaults;
    MgeoVsl search(plain, settings, seed);
    int count = 0;
    while (!search.done()) {
        search.step([&](const auto& step) {
            std::vector<TargetGoal::Objectives> ofCached(step.objectives.size());
            std::vector<TargetGoal::Objectives> ofBatch(step.objectives.size());
            cached.evaluate(step.parent, step.mutations, ofCached, cachedFaults);
            if (!batchExecutor.evaluate(step.parent, step.mutations, ofBatch, batchFaults)) {
                ++(declined != nullptr ? *declined : count);
                cached.evaluate(step.parent, step.mutations, ofBatch, batchFaults);
            }
            for (int i = 0; i < std::ssize(step.objectives); ++i) {
                const auto truth = plain.evaluate(step.mutations.neighbourOf(step.parent, i));
                count += truth != step.objectives[i] || truth != ofCached[i] || truth != ofBatch[i] ? 1 : 0;
            }
        });
    }
    const std::vector<FaultReport>& seen = cachedFaults.reports();
    for (const FaultReport& report : plain.faults().reports()) {
        const auto same = std::ranges::find(seen, report.fault, &FaultReport::fault);
        count += same == seen.end() || same->stimuli.size() > report.stimuli.size() ? 1 : 0;
    }
    const auto alike = [](const FaultReport& a, const FaultReport& b) {
        return a.fault == b.fault && a.stimuli == b.stimuli;
    };
    return count + (std::ranges::equal(seen, batchFaults.reports(), alike) ? 0 : 1);
}

} // namespace

class SequenceProblemTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void scoresAsThePaperDefines() {
        const auto machine = bundledMachine("vending");
        const auto goal = goalOf(machine, transitionNamed(*machine, "t8"));
        Executor executor(machine);
        const auto score = [&](std::string_view inputs) {
            return goal->objectives(goal->tally(executor, parseStimuli(*machine, inputs)));
        };
        QCOMPARE(goal->affectingCount(), 24);
        QCOMPARE(score("create setPrice(14) coin coin"), (TargetGoal::Objectives{20, 4}));
        QCOMPARE(score("tea create setPrice(14) coin coin")[1], 5 + (1 - 1 / 1.001));
        // t7 is critical, and no affecting sibling shares its input.
        QCOMPARE(score("create dispose")[0], 47 + (1 - std::pow(1.001, -1000)));
    }

    void aCriticalTransitionCostsTheDistanceToItsRival() {
        const auto machine = machineOf("input go(n: real)\nstate A initial\nstate B\nstate C\n"
                                       "good: A -> B on go [n > 10]\nbad: A -> C on go / { }\n");
        Executor executor(machine);
        QCOMPARE(goalOf(machine, 0)->tally(executor, parseStimuli(*machine, "go(2.5)")).distance, 108);
    }

    void oneNameHasOneValueClampedToEachDomain() {
        const auto machine =
            machineOf("input low(n: int in 0..5)\ninput high(n: int in {8, 20}, k: int in 4..4)\nstate A initial");
        const ParameterSpecies species(machine);
        QCOMPARE(species.count(), 1);
        QCOMPARE(printStimuli(*machine, species.stimuli({{0, 1}, {Cells{{17}}}}, 2)), "low(5) high(20, 4)");
    }

    void bothEvaluatorsEqualPlainExecutionOnRandomModels() {
        int declined = 0;
        checkProperty(150, [&declined](std::uint64_t seed) {
            const int size = seed % 8 == 0 ? 12 : 1; // the large ones have more than 64 affecting transitions
            const auto machine = machineOf(makeModel(seed, {.states = 3 * size,
                                                            .transitions = 14 * size,
                                                            .rich = seed % 3 != 0,
                                                            .realSystems = seed % 5 < 2,
                                                            .claims = seed % 7 < 2}));
            RC_ASSERT(disagreements(machine, static_cast<int>(seed / 8 % 14), 30, {600, 6, 1.5}, seed, &declined) == 0);
        });
        QVERIFY2(declined < 2000, "the convoy must answer for most strings");
    }

    void bothTellApartInputsThatShareABit() {
        std::string text = "var n: int\nstate A initial\nstate B\n";
        for (int i = 0; i < 140; ++i) {
            text += fmt::format("input i{0}\nt{0}: {1} on i{0} [n % 7 != {2}] / n += {0}\n", i,
                                i % 3 == 0 ? "A -> B" : "B -> A", i % 7);
        }
        QCOMPARE(disagreements(machineOf(text), 5, 80, {3000, 3, 1}, 1), 0);
    }

    void bothEvaluatorsEqualPlainExecutionOnTheBundledModels() {
        for (const char* name : {"vending", "cashier", "fuel-pump", "transport", "atm-noexit", "cruise-control",
                                 "login", "checkout", "mqtt-client"}) {
            QCOMPARE(disagreements(bundledMachine(name), 7, 120, {2500, 3, 3.75}, 1), 0);
        }
    }

    void aBatchLeavesAnEndlessChainToTheExecutor() {
        const auto machine = machineOf("input a\ninput b\nstate A initial\nstate B\n"
                                       "t1: A -> A on a\nt2: A -> B on b\nt3: B -> B");
        const auto species = std::make_shared<ParameterSpecies>(machine);
        BatchEvaluator batchExecutor(machine, species, goalOf(machine, 0), {});
        std::array<TargetGoal::Objectives, 1> objectives{};
        FaultLog faults;
        QVERIFY(batchExecutor.evaluate({{0, 0}, {}}, {.hasLength = true, .length = 1}, objectives, faults));
        QVERIFY(!batchExecutor.evaluate({{0, 1}, {}}, {.hasLength = true, .length = 1}, objectives, faults));
        int declined = 0;
        QCOMPARE(disagreements(machine, 0, 6, {100, 2, 1}, 1, &declined), 0);
    }

    void aCounterAtTheEndOfItsRangeOverflowsInBoth() {
        const auto machine = machineOf("var n: int = 9223372036854775800\ninput a\ninput b\nstate A initial\n"
                                       "t1: A -> A on a / n += 1\nt2: A -> A on b");
        QCOMPARE(disagreements(machine, 0, 40, {500, 2, 1}, 1), 0);
    }

    void aSumOfLargeArgumentsOverflowsInBoth() {
        const auto machine = machineOf("var total: int\ninput a(p: int in 0..1000000000000000000)\ninput b\n"
                                       "state A initial\nt1: A -> A on a / total += p\nt2: A -> A on b");
        QCOMPARE(disagreements(machine, 0, 60, {500, 2, 1}, 1), 0);
    }

    void theDearerWayGetsLittleWorkUntilItIsTheCheaper() {
        EvaluatorChooser choice;
        const auto shareOfSecond = [&](int first, int second) {
            double taken = 0;
            for (int i = 0; i < 100'000; ++i) {
                taken += choice.next();
                choice.charge(1000 * (choice.next() == 0 ? first : second), 100);
            }
            return taken / 100'000;
        };
        QVERIFY(shareOfSecond(10, 30) < 0.03);
        QVERIFY(shareOfSecond(10, 4) > 0.5);
        QVERIFY(shareOfSecond(10, 4) > 0.97);
    }

    void theCachedEvaluatorSurvivesAFullCache() {
        const auto machine = machineOf(
            "var seen: int[2000]\nvar n: int\ninput a(p: int in 1..1000)\ninput b\nstate A initial\n"
            "t1: A -> A on a / n = (n * 7 + p) % 2000; seen[n]++\nt2: A -> A on b [seen[n] == 1] / n = n / 2");
        QCOMPARE(disagreements(machine, 1, 60, {500, 5, 1}, 1), 0);
    }
};

PATHFRONT_SUITE(SequenceProblemTest)

} // namespace pathfront::testing

#include "sequence_problem_test.moc"
