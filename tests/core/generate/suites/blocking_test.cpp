#include "core/engine/stimuli.h"
#include "core/generate/fronts/front_search.h"
#include "core/generate/outcome.h"
#include "core/generate/paths/path_data.h"
#include "core/generate/suites/deep_check.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

std::string verdictCase(const QString& name) {
    return sourceText("tests/cases/verdicts/" + name + ".efsm");
}

Goal goalCalled(const SuiteResult& result, const std::string& name) {
    return result.verdicts.at(std::ranges::find(result.verdicts, name, &Goal::name) - result.verdicts.begin());
}

QString inputsOfData(const MachineRef& machine, const PathData& data) {
    return QString::fromStdString(printStimuli(*machine, data.stimuli.value()));
}

PathData dataFor(const MachineRef& machine, std::string_view path) {
    return guidedData(std::make_shared<MoveRules>(machine), parsePath(machine->model(), path));
}

QStringList deadEndsIn(const std::string& text) {
    QStringList messages;
    for (const DeepProblem& problem : checkDeeply(machineOf(text), SyntaxTree(text)).problems) {
        if (problem.kind == DeepProblem::Kind::DeadEnd) {
            messages << QString::fromStdString(problem.diagnostic.message);
        }
    }
    return messages;
}

} // namespace

class BlockingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void tellsBlockedGoalsFromInfeasibleOnes_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("blocked");
        QTest::addColumn<QString>("infeasible");
        QTest::addColumn<QString>("fault");
        const auto row = [](const char* name, const char* transitions, const char* blocked, const char* infeasible,
                            const char* fault) {
            QTest::newRow(name) << QString("var n: int\nvar z: int\nvar q: list<int, 2>\ninput go\ninput put(k: int)\n"
                                           "state A initial\nstate B\nstate C\n") +
                                       transitions
                                << blocked << infeasible << fault;
        };
        row("a division", "a: A -> B on go / n = 10 / z\nb: B -> C on go [n == 5]\nc: B on put [z > 0]", "a b", "c",
            "division by zero in a");
        row("a guard", "a: A -> B on go [10 / z > 1]\nb: B -> C on go\nc: A on put [k > 3 && k < 2]", "a b", "c",
            "division by zero in a");
        row("behind a hard guard", "a: A -> B on put [k * 7 == 861] / n = k / z\nb: B -> C on go", "a b", "",
            "division by zero in a");
        row("a second fault", "a: A -> B on go / n = 1 / z\nb: B -> C on go / n = 1 << (z - 1)\nc: C on go", "a b c",
            "", "division by zero in a");
        row("an overflow", "a: A -> B on go / n = 9223372036854775807; n += 1\nb: B -> C on go", "a b", "",
            "integer overflow in a");
        row("a full list", "a: A on go / push(q, 1); n++\nb: A -> B on put [n > 2]\nc: A -> C on put [len(q) > 2]", "b",
            "c", "a push on a full list in a");
        row("an endless loop", "a: A -> B on go\nb: B -> C\nc: C -> B\nd: A on put [n > 0]", "a b c", "d",
            "more than 1000 inputless transitions in a row in b");
        row("an endless loop before another way out",
            "a: A -> B on go\nb: B -> B [n < 1]\nc: B -> C\nd: A on put [n > 0]", "a b c", "d",
            "more than 1000 inputless transitions in a row in b");
        row("an invariant",
            "invariant few: n < 3\na: A on put [k > 0] / n += k\nb: A -> B on go [n >= 5]\nc: A -> C on go [n < 0]",
            "b", "c", "a breach of the invariant few by a");
        row("the start", "a: A -> B / n = 1 / z\nb: B on go", "a b", "", "division by zero in a");
    }

    void tellsBlockedGoalsFromInfeasibleOnes() {
        QFETCH(const QString, model);
        const MachineRef machine = machineOf(model.toStdString());
        const SuiteResult result = suiteFor(machine);
        QTEST(goalsThatAre(GoalStatus::Blocked, result).join(' '), "blocked");
        QTEST(goalsThatAre(GoalStatus::Infeasible, result).join(' '), "infeasible");
        QFETCH(const QString, fault);
        const TestSuite suite = suiteOf(*machine, "", {}, result);
        QCOMPARE(QString::fromStdString(suite.faults->at(0).message), fault);
        VERIFY_CONTAINS(QString::fromStdString(goalCalled(result, "b").reason), fault);
        QVERIFY(!outcomeOf(suite).isSuccess());
        QCOMPARE(remainingFaults(machine, suite), *suite.faults);

        const FrontResult fronts = FrontSearch(machine, {.targets = {1}, .evaluations = 5000}).wait();
        VERIFY_CONTAINS(QString::fromStdString(fronts.fronts[0]->blocked), fault);
    }

    void aProofThatLeansOnAnUndecidedInvariantIsNoProof() {
        const SuiteResult result = suiteFor(
            machineOf("var n: int\ninput up\ninput done\nstate A initial\nstate B\ninvariant few: n < 50000000\n"
                      "up: A on up / n++\nend: A -> B on done [n > 60000000]\nnever: A -> B on done [n < 0]"));
        QCOMPARE(goalsThatAre(GoalStatus::Unknown, result), QStringList{"end"});
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), QStringList{"never"});
    }

    void aFaultThatCannotHappenBlocksNothing() {
        const SuiteResult result = suiteFor(
            machineOf("var i: int\nvar j: int\nvar a: int[3]\ninput go\ninput put(k: int)\nstate A initial\nstate B\n"
                      "step: A on go [i < 5] / i++; j++; a[i - j] = 1\nnever: A -> B on put [a[0] == k && k == 7]"));
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), QStringList{"never"});
        QVERIFY(result.faults.empty());
    }

    void aGoalWhoseStepAlwaysFaultsIsSettled() {
        for (const char* extra : {"", "input wide(k: int)\nw: A on wide\n"}) {
            const SuiteResult result = suiteFor(machineOf(verdictCase("time-unknown") + extra));
            QCOMPARE(
                goalsThatAre(GoalStatus::Blocked, result),
                (QStringList{"t", "t on time from the start"} + QStringList(*extra != 0 ? 1 : 0, "t on time after w")));
        }
    }

    void anInvariantHoldsBetweenTheTimeOutsOfAWait() {
        const SuiteResult result = suiteFor(machineOf(verdictCase("invariant-in-wait")));
        QCOMPARE(result.invariants, std::vector{InvariantStatus::Broken});
        QCOMPARE(goalCalled(result, "t2").status, GoalStatus::Blocked);
    }

    void mutantsAndIgnoredInputsAreBlockedToo() {
        const SuiteResult result =
            suiteFor(machineOf(verdictCase("fault-in-the-way")), {.criterion = Criterion::Mutants, .negative = true});
        QCOMPARE(result.faults.size(), 1U);
        QCOMPARE(goalsThatAre(GoalStatus::Blocked, result).size(), result.goals);
        QCOMPARE(goalCalled(result, "C ignores go").status, GoalStatus::Blocked);
    }

    void aMutantThatOnlyAFaultHidesIsNotEquivalent() {
        const SuiteResult result = suiteFor(
            machineOf("var n: int\nvar z: int\ninput set\ninput ask\noutput low\noutput high\nstate A initial\n"
                      "s: A on set / n = 10 / z\nq: A on ask / if (n < 5) { emit low } else { emit high }"),
            {.criterion = Criterion::Mutants});
        QCOMPARE(goalCalled(result, "q: without emit high").status, GoalStatus::Blocked);
    }

    void aSuiteThatIsCutShortOfAnInvariantIsNoSuccess() {
        TestSuite suite{.invariants = {{"few", InvariantStatus::Unknown}}, .goals = {{"t", GoalStatus::Covered}}};
        QVERIFY(outcomeOf(suite).isSuccess());
        suite.cutShort = true;
        QVERIFY(!outcomeOf(suite).isSuccess());
    }

    void argumentsAreChosenToKeepInvariants() {
        const SuiteResult one = suiteFor(machineOf(verdictCase("invariant-argument")));
        QCOMPARE(std::pair(one.covered, inputsOf(one)), std::pair(1, 1));
        for (const auto& [criterion, name] : criterionNames()) {
            const SuiteResult result =
                suiteFor(machineOf(verdictCase("invariant-before-use")), {.criterion = criterion});
            QVERIFY2(result.failure.empty() && (criterion != Criterion::DefUse || result.covered == result.goals),
                     name.c_str());
        }
        const SuiteResult earlier = suiteFor(machineOf(
            "var most: int\nvar n: int\ninput set(most: int)\ninput up\ninput done\nstate A initial\nstate B\nstate C\n"
            "invariant fits: n <= most\nset: A -> B on set\nup: B on up / n += 400\nend: B -> C on done [n > 1500]"));
        QCOMPARE(earlier.covered, 3);
    }

    void aStringThatTheModelNamesCanBeSent() {
        const std::string address = "https://example.com/a/path/of/more/than/32/characters";
        const MachineRef machine =
            machineOf("const HOME = \"" + address +
                      "\"\nvar kept: string\ninput order(name: string)\ninput keep(kept: string)\ninput go\n"
                      "state A initial\nstate B\na: A on order [name == \"crème\"]\nb: A on order [name == HOME]\n"
                      "c: A -> B on keep\nd: B on go [kept + \"!\" == \"thé!\" && kept != \"thé\"]\ne: B on go [kept + "
                      "kept == \"théthé\"]");
        QCOMPARE(goalsThatAre(GoalStatus::Covered, suiteFor(machine)), (QStringList{"a", "b", "c", "e"}));
        QCOMPARE(parseStimuli(*machine, "order(\"crème\")").size(), 1U);
        VERIFY_CONTAINS(refusalOf([&] { parseStimuli(*machine, "order(\"brûlée\")"); }), "a string of the model's");
    }

    void dataFiresNothingBeyondItsPath() {
        const MachineRef machine = machineOf(verdictCase("data-extra"));
        QCOMPARE(inputsOfData(machine, dataFor(machine, "t0")), "a(0)");
        QCOMPARE(inputsOfData(machine, dataFor(machine, "t0,t1")), "a(1)");
        for (const std::uint64_t seed : {1, 2, 3, 4}) {
            QCOMPARE(inputsOfData(machine, geneticData(machine, std::array{0}, seed)), "a(0)");
        }
        const PathData never = dataFor(machineOf(verdictCase("data-extra") + "t2: B -> D"), "t0");
        VERIFY_CONTAINS(QString::fromStdString(never.infeasible),
                        "t2 [true] must not hold at input 1, or it would fire as well");
    }

    void dataKeepsInvariantsOrNamesTheFaultInItsWay() {
        QVERIFY(dataFor(machineOf(verdictCase("data-unknown")), "t0,t2,t2").stimuli);
        const MachineRef machine = machineOf(verdictCase("invariant-in-the-way"));
        const TransitionPath path = parsePath(machine->model(), "up,up,up");
        const TestSuite suite = suiteOf(machine, path, dataFor(machine, "up,up,up"));
        QCOMPARE(suite.goals.at(0).status, GoalStatus::Blocked);
        QCOMPARE(suite.faults->at(0).invariant, "small");
        QVERIFY(!dataFor(machine, "up,fin").infeasible.empty());
    }

    void mutantsThatMeetADeadlineOrOutgrowAStringAreCaught() {
        const SuiteOptions mutants{.criterion = Criterion::Mutants};
        QCOMPARE(
            goalCalled(suiteFor(machineOf(verdictCase("equivalent-tie")), mutants), "t0: times out 1ms early").status,
            GoalStatus::Covered);
        QCOMPARE(goalCalled(suiteFor(machineOf(verdictCase("equivalent-string")), mutants),
                            "t: if (true) instead of if (len(s) < 3)")
                     .status,
                 GoalStatus::Covered);
    }

    void theDeepCheckFindsDeadEnds() {
        QCOMPARE(deadEndsIn(verdictCase("no-way-to-end")),
                 QStringList{"the final state Done cannot be reached from Lost or Asking; the machine gets there on "
                             "the last of these inputs: send lose"});
        const std::string order =
            "efsm 1\nvar code: int\nvar tries: int\ninput set(code: int)\ninput try\ninput end\n"
            "state A initial\nstate B\nstate Done final\nset: A -> B on set\ntry: B on try / tries++\n";
        QCOMPARE(deadEndsIn(order + "end: B -> Done on end [code != 77]"),
                 QStringList{"the final state Done cannot be reached from B with the values that the machine has on "
                             "the last of these inputs: set(77)"});
        VERIFY_CONTAINS(deadEndsIn(order + "end: B -> Done on end [tries < 3]").join(' '), "try try try");
        QCOMPARE(deadEndsIn(order + "end: B -> Done on end [tries > 40]"), QStringList());
    }

    void aStoredVerdictLapsesOnceTheFaultIsMended() {
        std::string text = verdictCase("invariant-in-the-way");
        const MachineRef faulty = machineOf(text);
        const TestSuite suite = suiteOf(*faulty, "", {}, suiteFor(faulty));
        QCOMPARE(withoutLapsedVerdicts(suite, faulty), suite);
        const TestSuite later = withoutLapsedVerdicts(suite, machineOf(text.replace(text.find("n < 3"), 5, "n >= 0")));
        QVERIFY(later.faults->empty());
        QCOMPARE(later.invariants.at(0).status, InvariantStatus::Unknown);
        QCOMPARE(later.goals.at(1).status, GoalStatus::Unknown);
    }
};

PATHFRONT_SUITE(BlockingTest)

} // namespace pathfront::testing

#include "blocking_test.moc"
