#include "core/explore/reach.h"
#include "core/generate/fronts/front_search.h"
#include "core/generate/suites/suite_search.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/format.h>

namespace pathfront::testing {
namespace {

/// Each value of h takes about 20 inputs, and no guard shows the way.
constexpr std::string_view kLock =
    "efsm 1\nvar h: int = 1\ninput a\ninput b\ninput c\nstate S initial\n"
    "ta: S on a / h = (h * 48271 + 3) % 1000003\ntb: S on b / h = (h * 16807 + 11) % 1000003\n";

const Goal& verdictOnGoal(const SuiteResult& result) {
    return *std::ranges::find(result.verdicts, "goal", &Goal::name);
}

int countOf(const SuiteResult& result, GoalStatus status) {
    return static_cast<int>(std::ranges::count(result.verdicts, status, &Goal::status));
}

/// Processes that each count to two and then wait for the others. Only all of their interleavings show that the one
/// who has the turn is alone.
std::string turnsModel(int processes) {
    std::string text = fmt::format("efsm 1\nvar at: int[{0}]\nvar turn: int\nvar inside: int\ninput look\n"
                                   "state A initial\nstate B\ngoal: A -> B on look [at[0] == 3 && at[{1}] == 3]\n",
                                   processes, processes - 1);
    for (int p = 0; p < processes; ++p) {
        text += fmt::format("input step{0}\nwalk{0}: A on step{0} [at[{0}] < 2] / at[{0}]++\n"
                            "enter{0}: A on step{0} [at[{0}] == 2 && turn == {0}] / at[{0}] = 3; inside++\n"
                            "leave{0}: A on step{0} [at[{0}] == 3] / at[{0}] = 0; turn = {1}\n",
                            p, (p + 1) % processes);
    }
    return text;
}

/// A chain in which each step needs the key that the first input stored, in a way that only some keys allow.
std::string keyedChain(int states) {
    std::string text = "efsm 1\nvar key: int\nvar sum: int\ninput open(k: int in 0..2000000000)\ninput leave\n"
                       "input send(a: int in 0..4000000000, b: int in 0..999)\nstate Closed initial\nstate S0\n"
                       "opening: Closed -> S0 on open / key = k\n";
    for (int s = 1; s < states; ++s) {
        const int from = (s - 1) / 3;
        text += fmt::format(
            "state S{0}\nt{0}: S{1} -> S{0} on send [b == {2} && a % 9973 == {3} && a > key] / sum = (sum + b) % 7\n"
            "leave{0}: S{0} -> Closed on leave [sum < 7]\n",
            s, from, s % 3, s * 31 % 9000);
    }
    return text;
}

} // namespace

class HardGoalsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void eachShapeGetsItsAnswerInNearlyTheFewestInputs_data() {
        QTest::addColumn<QString>("file");
        for (const QString& file : QDir(sourcePath("tests/cases/hard")).entryList(QDir::Files)) {
            QTest::newRow(qPrintable(file)) << file;
        }
    }

    void eachShapeGetsItsAnswerInNearlyTheFewestInputs() {
        QFETCH(const QString, file);
        const std::string text = sourceText("tests/cases/hard/" + file);
        const int fewest =
            QRegularExpression(R"(^// The goal takes (\d+) )").match(QString::fromStdString(text)).captured(1).toInt();
        const SuiteResult result = SuiteSearch(machineOf(text), {}).wait();
        QCOMPARE(verdictOnGoal(result).status, fewest > 0 ? GoalStatus::Covered : GoalStatus::Infeasible);
        for (const TestCase& test : result.tests) {
            const auto step = std::ranges::find_if(
                test.trace.steps, [](const Step& s) { return std::ranges::count(s.fired, "goal") > 0; });
            // The tour also fires the model's few other transitions.
            QVERIFY(step == test.trace.steps.end() || step - test.trace.steps.begin() + 1 <= fewest + fewest / 10 + 2);
        }
    }

    void provesWhatOnlyAllInterleavingsShowWithAnyNumberOfThreads() {
        const MachineRef machine = machineOf(turnsModel(9));
        const SuiteResult one = SuiteSearch(machine, {.threads = 1}).wait();
        const SuiteResult three = SuiteSearch(machine, {.threads = 3}).wait();
        QCOMPARE(verdictOnGoal(one).status, GoalStatus::Infeasible);
        QCOMPARE(countOf(one, GoalStatus::Covered), 27);
        QCOMPARE(verdictOnGoal(three).reason, verdictOnGoal(one).reason);
        QCOMPARE(three.evaluations, one.evaluations);
    }

    void aTokenThatIsHardToGetMakesNoGoalInfeasible() {
        const MachineRef machine = machineOf(
            std::string(kLock) + "var x: int\nvar k: token\ninput two(t: token, u: token)\noutput o(v: token)\n"
                                 "give: S on c [h == 123456] / emit o(new k)\nset: S on c [h == 1] / x = 1\ngoal: S on "
                                 "two [x == 0 && t != u]\n");
        const Prover prover(machine);
        QVERIFY(!prover.decide({ReachTarget::Kind::Transition, transitionNamed(*machine, "goal")}).infeasible);
    }

    void aFaultLaterInTheStepOfAClosedTransitionIsStillPossible() {
        const MachineRef machine = machineOf(
            std::string(kLock) + "var z: int\nstate T\ngoal: S -> T on c [h == 123456]\nnext: T -> S / h = 1 / z\n");
        const Prover prover(machine);
        const auto graph = ControlGraph::build(*machine, prover.ranges(), ControlGraph::Precision::LastFired,
                                               {false, false, true, true}, 1'000'000, {});
        QCOMPARE(graph->possibleFaults()[3].at(0).kind, FaultKind::DivisionByZero);
    }

    void aTestOverTheLimitDoesNotEndTheSearchForAShorterOne() {
        const MachineRef machine =
            machineOf(std::string(kLock) + "var n: int\ninput inc\ninput jump\nup: S on inc [n < 600] / n++\n"
                                           "leap: S on jump [h == 123456] / n = 600\ngoal: S on c [n == 600]\n");
        const FrontResult result = FrontSearch(machine, {.targets = {4}, .evaluations = 2000}).wait();
        QVERIFY(result.fronts[0]->points.at(0).stimuli.size() < 30);
    }

    void catchesMutantsThatShowOnlyAfterALongPreparation() {
        const MachineRef machine =
            machineOf("efsm 1\nvar bits: int\nvar n: int\ninput toggle(at: int in 0..23)\ninput count\ninput look\n"
                      "output hit\nstate S initial\nflip: S on toggle / bits ^= 1 << at\nup: S on count / n++\n"
                      "all: S on look [bits == 0xFFFFFF] / emit hit\nmany: S on look [n == 3000] / emit hit\n");
        const SuiteResult result = SuiteSearch(machine, {.criterion = Criterion::Mutants}).wait();
        for (const char* name :
             {"flip: bits |= 1 << at instead of bits ^= 1 << at", "many: n >= 3000 instead of n == 3000"}) {
            const auto verdict = std::ranges::find(result.verdicts, name, &Goal::name);
            QVERIFY2(verdict != result.verdicts.end() && verdict->status == GoalStatus::Covered, name);
        }
    }

    void decidesThousandsOfGoalsOfWhichHundredsAreHard() {
        const SuiteResult result = SuiteSearch(machineOf(keyedChain(200)), {.criterion = Criterion::Boundaries}).wait();
        QVERIFY(result.verdicts.size() > 1500);
        QCOMPARE(countOf(result, GoalStatus::Unknown), 0);
    }

    void workGrowsAboutLinearlyWithVariablesThatEachHaveTheirInput() {
        const auto workFor = [](int variables) {
            std::string text = "efsm 1\nstate A initial\nstate B\n";
            for (int v = 0; v < variables; ++v) {
                text += fmt::format("var v{0}: int\ninput a{0}\ns{0}: A -> B on a{0} / v{0} = 1\n"
                                    "r{0}: B -> A on a{0} [v{0} == 1] / v{0} = 0\n",
                                    v);
            }
            const SuiteResult result = SuiteSearch(machineOf(text), {.criterion = Criterion::Conditions}).wait();
            return countOf(result, GoalStatus::Covered) == 2 * variables ? result.evaluations : -1;
        };
        const std::int64_t small = workFor(300);
        const std::int64_t large = workFor(900);
        QVERIFY(small > 0 && large > 0 && large < 4 * small);
    }
};

PATHFRONT_SUITE(HardGoalsTest)

} // namespace pathfront::testing

#include "hard_goals_test.moc"
