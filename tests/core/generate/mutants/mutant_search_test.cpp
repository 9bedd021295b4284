#include "core/engine/stimuli.h"
#include "core/generate/mutants/equivalence.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/mutants/score.h"
#include "core/generate/mutants/targeted_inputs.h"
#include "core/generate/suites/suite_search.h"
#include "tests/core/generate/mutants/samples.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

SuiteResult mutantSuiteFor(const MachineRef& machine, SuiteOptions options = {}) {
    options.criterion = Criterion::Mutants;
    return SuiteSearch(machine, std::move(options)).wait();
}

Goal verdictOnMutant(const SuiteResult& result, const std::string& name) {
    return result.verdicts.at(std::ranges::find(result.verdicts, name, &Goal::name) - result.verdicts.begin());
}

MutationScore scoreOfSuite(const MachineRef& machine, const SuiteResult& result) {
    std::vector<Inputs> tests;
    std::ranges::transform(result.tests, std::back_inserter(tests),
                           [&](const TestCase& test) { return stimuliOf(*machine, test.trace); });
    return scoreMutants(machine, tests);
}

const std::string kModesModel =
    "var mode: int = 0\nvar log: int = 0\nvar n: int = 0\ninput reset\ninput pick\ninput go\n"
    "output fast\nstate A initial\n"
    "clear: A -> A on reset / mode = 0; log += 1\nset: A -> A on pick / mode = 5\n"
    "run: A -> A on go [mode == 5 && n < 3] / n += 1; emit fast";

} // namespace

class MutantSearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void provesEquivalenceInEachWay() {
        const SuiteResult result = mutantSuiteFor(machineOf(kModesModel));
        for (const char* name :
             {"clear: without log += 1", "run: n != 3 instead of n < 3", "clear: mode = 1 instead of mode = 0"}) {
            QVERIFY2(verdictOnMutant(result, name).status == GoalStatus::Infeasible, name);
        }
        QVERIFY(verdictOnMutant(result, "clear: mode = 1 instead of mode = 0").reason.starts_with("induction"));
        QCOMPARE(result.covered + result.infeasible, result.goals);
    }

    void sendsAStringThatAVariableHolds() {
        const SuiteResult result = mutantSuiteFor(
            machineOf("var secret: string = \"old\"\ninput choose(word: string)\noutput changed\nstate A initial\n"
                      "set: A on choose [len(word) >= 8 && word != secret] / secret = word; emit changed"));
        QVERIFY(verdictOnMutant(result, "set: without the condition word != secret").status == GoalStatus::Covered);
    }

    void catchesRealSystemsFaultsByOutputs() {
        const MachineRef machine = machineOf(kSessionModel);
        const SuiteResult result = mutantSuiteFor(machine);
        const MutationScore score = scoreOfSuite(machine, result);
        QCOMPARE(score.caught(), result.covered);
        QCOMPARE(score.caught(Exposure::Outputs), result.covered);
        for (std::size_t i = 0; i < score.mutants.size(); ++i) {
            QVERIFY2(result.verdicts[i].status != GoalStatus::Unknown, result.verdicts[i].name.c_str());
            QVERIFY(score.mutants[i].kind != MutantKind::Timing || score.best[i] == Exposure::Outputs);
        }
    }

    void aimingChangesNoMoreArgumentsThanItMust() {
        const MachineRef machine = machineOf(
            "var a: int = 0\ninput set(x: int in 0..999999)\ninput ask(y: int in 0..50)\noutput yes\nstate A initial\n"
            "state B\nput: A -> B on set / a = x\nhit: B -> A on ask [y < 37 && a < 424242] / emit yes");
        const std::vector<Mutant> mutants = mutantsOf(machine->model());
        const MutantSchema schema(machine, mutants);
        const auto aimed = [&](const char* name) {
            const auto mutant = std::ranges::find(mutants, name, &Mutant::name) - mutants.begin();
            const auto inputs = solveKillingInputs(schema, static_cast<int>(mutant), 1,
                                                   parseStimuli(*machine, "set(7) ask(1)"), false, {});
            return printStimuli(*machine, inputs.value_or(Inputs()));
        };
        QCOMPARE(aimed("hit: y <= 37 instead of y < 37"), "set(7) ask(37)");
        QVERIFY(aimed("hit: a <= 424242 instead of a < 424242").starts_with("set(424242) ask("));
    }

    void inductionFindsANeedle() {
        const MachineRef machine = machineOf(
            "var a: int = 0\ninput set(x: int)\ninput ask(y: int)\noutput yes\nstate A initial\nstate B\n"
            "put: A -> B on set / a = x\nhit: B -> A on ask [a * 3 + y == 77777 && a - y == 4443] / emit yes");
        const std::vector<Mutant> mutants = mutantsOf(machine->model());
        const auto mutant = std::ranges::find(mutants, "put: without a = x", &Mutant::name) - mutants.begin();
        const MutantSchema schema(machine, mutants);
        const auto answer =
            EquivalenceProver(schema, {})
                .decide(static_cast<int>(mutant), EquivalenceProver::Method::Induction, Exposure::State, {});
        QVERIFY(scoreMutants(machine, std::vector<Inputs>{answer.suspect.value_or(Inputs())}).best.at(mutant) !=
                Exposure::None);
    }

    void isTheSameOnAnyNumberOfThreads() {
        const MachineRef machine = machineOf(kModesModel);
        const SuiteResult one = mutantSuiteFor(machine, {.threads = 1});
        const SuiteResult three = mutantSuiteFor(machine, {.threads = 3});
        QVERIFY(one.tests == three.tests && one.verdicts == three.verdicts && one.evaluations == three.evaluations);
    }

    void keepsToALengthAndAddsOnlyWhatIsMissing() {
        const MachineRef machine = machineOf(kModesModel);
        const SuiteResult capped = mutantSuiteFor(machine, {.maxLength = 3});
        QVERIFY(std::ranges::all_of(capped.tests, [](const TestCase& test) { return test.trace.steps.size() <= 3; }));
        QCOMPARE(verdictOnMutant(capped, "run: n <= 3 instead of n < 3").status, GoalStatus::Unknown);
        SuiteOptions given;
        for (const TestCase& test : mutantSuiteFor(machine).tests) {
            given.existing.push_back(stimuliOf(*machine, test.trace));
        }
        QVERIFY(mutantSuiteFor(machine, given).tests.empty());
    }

    void aStoppedSearchClaimsOnlyWhatItsTestsCatch() {
        const MachineRef machine = bundledMachine("transport");
        SuiteSearch search(machine, {.criterion = Criterion::Mutants});
        while (search.snapshot().covered == 0 && !search.waitFor(std::chrono::milliseconds(1))) {
        }
        search.stop();
        const SuiteResult result = search.wait();
        QVERIFY(result.cutShort && result.covered > 0);
        QCOMPARE(scoreOfSuite(machine, result).caught(), result.covered);
    }

    void aMutantProvedEquivalentNeverDiffers() {
        using Method = EquivalenceProver::Method;
        std::map<Method, int> proofs;
        checkProperty(12, [&](std::uint64_t seed) {
            const MachineRef machine = machineOf(makeModel(
                seed, {.transitions = 7, .rich = seed % 3 == 0, .finite = seed % 2 == 0, .data = seed % 5 == 0}));
            Random random(seed);
            std::vector<Inputs> tests(60);
            std::ranges::generate(tests, [&] { return makeStimuli(*machine, 12, random); });
            const MutationScore score = scoreMutants(machine, tests);
            const MutantSchema schema(machine, score.mutants);
            const EquivalenceProver prover(schema, {});
            for (int mutant = 0; mutant < std::ssize(score.mutants); ++mutant) {
                const Method method = mutant % 40 == 0  ? Method::Induction
                                      : mutant % 5 == 0 ? Method::Steps
                                                        : Method::Terms;
                const Exposure compared = mutant % 3 == 0 ? Exposure::Outputs : Exposure::State;
                if (prover.decide(mutant, method, compared, {}).equivalent) {
                    ++proofs[method];
                    RC_LOG() << score.mutants[mutant].name() << '\n';
                    RC_ASSERT(score.best[mutant] < compared);
                }
            }
        });
        QCOMPARE(proofs.size(), 3U);
    }
};

PATHFRONT_SUITE(MutantSearchTest)

} // namespace pathfront::testing

#include "mutant_search_test.moc"
