#include "core/analysis/dependence/dependence.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/paths/path_data.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QTest>

#include <fmt/format.h>

namespace pathfront::testing {
namespace {

/// Each region is a ring of three states with an input of its own.
std::string independentRegions(int count, const std::string& moreRegions = "") {
    std::string regions;
    std::string rest;
    for (int r = 0; r < count; ++r) {
        regions += fmt::format("region R{0} {{\nstate A{0} initial\nstate B{0}\nstate C{0}\n}}\n", r);
        rest += fmt::format(
            "input i{0}\na{0}: A{0} -> B{0} on i{0}\nb{0}: B{0} -> C{0} on i{0}\nc{0}: C{0} -> A{0} on i{0}\n", r);
    }
    return "efsm 1\nstate All initial {\n" + regions + moreRegions + "}\n" + rest;
}

QStringList reasonsIn(const SuiteResult& result) {
    QStringList reasons;
    for (const Goal& goal : result.verdicts) {
        reasons +=
            goal.reason.empty() ? QStringList() : QStringList(QString::fromStdString(goal.name + ": " + goal.reason));
    }
    return reasons;
}

class StatechartsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void independentRegionsCostTheirSum() {
        const MachineRef machine = machineOf(independentRegions(30));
        const SuiteResult result = suiteFor(machine);
        QCOMPARE(result.covered, 90);
        QCOMPARE(inputsOf(result), 90);
        QCOMPARE(suiteFor(machine, {.criterion = Criterion::Pairs}).covered, 90);
        QCOMPARE(suiteFor(machine, {.criterion = Criterion::RegionPairs}).goals, 0);
        QCOMPARE(Dependence(machine->model(), ControlKind::Ntscd).setsOf(0).affecting.size(), 1U);
    }

    void anInheritedTransitionIsAskedForFromEachState() {
        const SuiteResult result = suiteFor(bundledMachine("washer"), {.criterion = Criterion::Inherited});
        const QStringList covered = goalsThatAre(GoalStatus::Covered, result);
        QCOMPARE(covered.filter("hold from"),
                 QStringList({"hold from Fill", "hold from Wash", "hold from Drain", "hold from Spin"}));
        QVERIFY(goalsThatAre(GoalStatus::Infeasible, result).contains("hold from Ended"));
    }

    void regionsThatAffectEachOtherAreInEachPairOfStates() {
        const SuiteResult result = suiteFor(bundledMachine("washer"), {.criterion = Criterion::RegionPairs});
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result).filter("with Open"),
                 QStringList({"Idle with Open", "Paused with Open", "Fault with Open"}));
        QVERIFY(reasonsIn(result).contains("Spin with Open: Spin and Open are never active together"));
    }

    void reasonsAreInTheWordsOfTheChart() {
        const MachineRef machine = machineOf(R"(efsm 1
var x: int
input a
event e
state P initial {
    region L {
        state L1 initial
        state L2
    }
    region R { state R1 initial }
}
never: L1 -> L2 on a [x > 0]
beside: R1 on a
behind: L2 -> L1 on a
unheard: R1 on e
)");
        QCOMPARE(reasonsIn(suiteFor(machine)),
                 QStringList({"never: x > 0 never holds in L1, where x is always 0", "behind: L2 cannot be reached",
                              "unheard: e is never raised while R1 is active"}));
    }

    void clocksThatOverlapAreNoObstacleToProofs() {
        const MachineRef machine = machineOf(R"(efsm 1
var x: int = 1
input a
state P initial {
    region L { state L1 initial }
    region R {
        state R1 initial
        state R2
        state R3
    }
}
l: L1 -> L1 after 7s / x = x * x * 3 % 31
r: R1 -> R1 after 1min
never: R1 -> R2 on a [x == 2]
late: R1 -> R3 on a [x == 27]
)");
        const SuiteResult result = suiteFor(machine);
        QCOMPARE(reasonsIn(result).filter("never:"),
                 QStringList("never: every configuration that could lead to it was visited, and none allows it"));
        QVERIFY(goalsThatAre(GoalStatus::Covered, result).contains("late"));
    }

    void regionsWithEventsAndClocksOfTheirOwnAreLeftOutOfAProof() {
        std::string text = independentRegions(14, "region Own {\nstate S initial\n}\n") +
                           "var x: int = 1\ninput a\ninput b\n"
                           "step: S on a / x = x * x * 3 % 31\nnever: S on b [x == 2]\n";
        for (int r = 0; r < 14; ++r) {
            text += fmt::format("event e{0}\nask{0}: A{0} on b / raise e{0}\ntake{0}: A{0} -> C{0} on e{0}\n", r);
        }
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, suiteFor(machineOf(text))), QStringList("never"));
    }

    void transitionsThatFireTogetherMeetTheRightGoals() {
        const std::string regions =
            "efsm 1\nvar x: int\ninput go\ninput set\noutput o(v: int)\nstate Out\nstate P initial {\n"
            "region L {\nstate A initial\n}\nregion M {\nstate C initial\n}\nregion R {\nstate D initial\nstate "
            "E\n}\n}\n";
        const auto coveredBy = [&](Criterion criterion, const char* transitions) {
            return goalsThatAre(GoalStatus::Covered,
                                suiteFor(machineOf(regions + transitions), {.criterion = criterion}));
        };
        QVERIFY(coveredBy(Criterion::Pairs, "a: A -> A on go\nc: C -> Out on go\nd: D -> E on go\ne: E -> D on go")
                    .contains("d then e"));
        QCOMPARE(coveredBy(Criterion::DefUse, "w: P on set / x = 1\na: A on go / x = 2\nc: C on go / emit o(x)"),
                 QStringList("x from a to c"));
        QCOMPARE(coveredBy(Criterion::Inherited, "p: P on go\na: A on go").filter("p from"),
                 QStringList({"p from C", "p from D"}));
        const char* const tie = "a: A -> Out after 10s\nd: D -> E after 5s\ne: E after 5s / emit o(1)";
        QVERIFY(!coveredBy(Criterion::Mutants, tie).contains("e: without emit o(1)"));
    }

    void aTimeOutThatAnOuterOneAlwaysBeatsIsInfeasible() {
        const auto isInfeasibleWith = [](const std::string& outer) {
            const MachineRef machine =
                machineOf("efsm 1\nstate Busy initial {\nstate A initial\nstate B\n}\nstate Idle\nab: A -> B after "
                          "3s\nba: B -> A after 3s\ngiveUp: Busy -> Idle after " +
                          outer);
            return goalsThatAre(GoalStatus::Infeasible, suiteFor(machine)).contains("ba");
        };
        QVERIFY(isInfeasibleWith("5s"));
        QVERIFY(!isInfeasibleWith("6s"));
    }

    void theDefaultSuiteRestoresEachHistory() {
        const QStringList covered = goalsThatAre(GoalStatus::Covered, suiteFor(bundledMachine("washer")));
        QCOMPARE(covered.filter("restores"),
                 QStringList({"resume restores Wash", "resume restores Drain", "resume restores Spin"}));
    }

    void aPathGetsItsDataOrTheReasonWhyNot() {
        const MachineRef machine = bundledMachine("washer");
        const auto dataFor = [&](const char* path) {
            return guidedData(std::make_shared<MoveRules>(machine), parsePath(machine->model(), path));
        };
        QCOMPARE(dataFor("powerOn,begin,filled,washed,hold,resume").stimuli.value().size(), 6U);
        QCOMPARE(dataFor("powerOn,openDoor,begin").infeasible,
                 "at place 3, begin cannot be the next to fire; its guard is active(Closed)");
        QCOMPARE(dataFor("powerOn,begin,filled,washed,rinse,filled,washed,rinse,filled,washed,drained,jam").infeasible,
                 "at place 12, jam fires only in a step that leaves the path, such as jam,stop");
    }

    void dependenceFollowsEventsAndActiveStates() {
        const MachineRef machine = bundledMachine("washer");
        const std::vector<DependenceEdge> edges = Dependence(machine->model(), ControlKind::Ntscd).controlEdges();
        const auto controls = [&](const char* a, const char* b) {
            return std::ranges::count(edges,
                                      DependenceEdge(transitionNamed(*machine, a), transitionNamed(*machine, b))) == 1;
        };
        QVERIFY(controls("jam", "stop"));
        QVERIFY(controls("closeDoor", "begin"));
        QVERIFY(controls("spun", "finish"));
        QVERIFY(controls("filled", "washed"));
        QVERIFY(!controls("openDoor", "washed"));
    }

    void aDroppedExitAndALostHistoryAreCaught() {
        const SuiteResult result = suiteFor(bundledMachine("washer"), {.criterion = Criterion::Mutants});
        const QStringList caught = goalsThatAre(GoalStatus::Covered, result);
        QVERIFY(caught.contains("state Running: without its exit action"));
        QVERIFY(caught.contains("resume: loses the history of Running"));
    }
};

} // namespace

PATHFRONT_SUITE(StatechartsTest)

} // namespace pathfront::testing

#include "statecharts_test.moc"
