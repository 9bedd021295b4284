#include "core/analysis/dependence/dependence.h"
#include "core/analysis/solver/path_solver.h"
#include "core/explore/move_graph.h"
#include "core/generate/suites/coverage_report.h"
#include "core/generate/suites/deep_check.h"
#include "core/model/placeholders.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

/// By its outputs alone.
bool exposes(const SuiteResult& suite, const MachineRef& faulty) {
    return std::ranges::any_of(suite.tests, [&](const TestCase& test) {
        return !std::ranges::equal(traceOf(faulty, stimuliOf(*faulty, test.trace)).steps, test.trace.steps, {},
                                   &Step::outputs, &Step::outputs);
    });
}

DeepCheck deepCheckOf(const std::string& text) {
    return checkDeeply(machineOf(text), SyntaxTree(text));
}

QString reasonFor(const std::string& goal, const SuiteResult& result) {
    const auto found = std::ranges::find(result.verdicts, goal, &Goal::name);
    return found == result.verdicts.end() ? "no such goal" : QString::fromStdString(found->reason);
}

} // namespace

class TimeAndTokensTest : public QObject {
    Q_OBJECT

    SuiteResult login_;

private Q_SLOTS:

    void initTestCase() { login_ = suiteFor(bundledMachine("login")); }

    void everyGoalOfTheLoginHasAVerdict() {
        QCOMPARE(goalsThatAre(GoalStatus::Unknown, login_), QStringList());
        const QStringList covered = goalsThatAre(GoalStatus::Covered, login_);
        QVERIFY(covered.contains("codeExpires not 1ms early after resend"));
        QVERIFY(covered.contains("goodCode refuses c stale after goodCode"));
        QCOMPARE(login_.invariants, std::vector(2, InvariantStatus::Proved));
    }

    void theDefaultSuiteCatches_data() {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        const auto fault = [](const char* name, const QString& right, const QString& wrong) {
            QTest::newRow(name) << right << wrong;
        };
        for (const char* time : {"= 2min", "= 15min", "= 30min"}) {
            for (const char* slip : {" + 1", " - 1"}) {
                fault(qPrintable(QString(time) + slip), time, QString(time) + slip);
            }
        }
        fault("a wrong code prolongs", "badCode: AwaitingCode", "badCode: AwaitingCode -> AwaitingCode");
        fault("trying prolongs the lock", "lockedSignIn: Locked", "lockedSignIn: Locked -> Locked");
        fault("a new code has the old time", "resend: AwaitingCode -> AwaitingCode", "resend: AwaitingCode");
        fault("a page does not keep alive", "goodSession: SignedIn -> SignedIn", "goodSession: SignedIn");
        fault("the lock lets the password in", "lockedSignIn:",
              "hole: Locked -> AwaitingCode on signIn [password == \"correct\"] / emit codeSent(new "
              "code)\nlockedSignIn:");
        const QString accept = "var old: token\nhole: * on enterCode [c == old] / emit welcome(new session)\n";
        for (const char* ender : {"goodCode: AwaitingCode -> SignedIn on enterCode [c == code] /",
                                  "resend: AwaitingCode -> AwaitingCode on resendCode /",
                                  "codeExpires: AwaitingCode -> SignedOut after CODE_LIFE /"}) {
            fault(ender, ender, accept + ender + " old = code;");
        }
    }

    void theDefaultSuiteCatches() {
        QFETCH(const QString, right);
        QFETCH(const QString, wrong);
        QString text = QString::fromStdString(sourceText("models/login.efsm"));
        QVERIFY(text.contains(right));
        QVERIFY(exposes(login_, machineOf(text.replace(right, wrong).toStdString())));
    }

    void aTestThatShowsADeadlineIsWorthKeeping() {
        const MachineRef machine =
            machineOf("input ask\noutput no\nstate A initial\nstate B\nshut: A -> B after 1s\nt: B on ask / emit no");
        std::vector<Replay> tests;
        for (const char* inputs : {"wait(1000) wait(5) ask", "wait(1000) ask"}) {
            tests.push_back({.inputs = parseStimuli(*machine, inputs)});
        }
        tests.push_back({.inputs = parseStimuli(*machine, "wait(999)")});
        tests.push_back({.inputs = parseStimuli(*machine, "wait(999) ask")});
        QCOMPARE(spareForTransitions(machine, tests), (std::vector{true, false, true, false}));
    }

    void showsATimeOutThatTakesSeveralInputsToSee() {
        const std::string model =
            "var left: int = 2\ninput take\noutput given\noutput denied\nstate A initial\n"
            "give: A on take [left > 0] / left--; emit given\ndeny: A on take [else] / emit denied\n"
            "refill: A -> A after ";
        const SuiteResult suite = suiteFor(machineOf(model + "1000ms / left = 2"));
        QVERIFY(exposes(suite, machineOf(model + "999ms / left = 2")));
        QVERIFY(exposes(suite, machineOf(model + "1001ms / left = 2")));
    }

    void nothingHiddenIsAGoalOrAMember() {
        const MachineRef machine =
            machineOf("var n: int\nvar key: token\ninput go(t: token)\noutput o(t: token)\nstate A initial\nstate B\n"
                      "late: A -> B after 1s [n < 1] / n++; emit o(new key)\nback: B -> A on go [t == key]");
        QCOMPARE(goalsThatAre(GoalStatus::Covered, suiteFor(machine, {.criterion = Criterion::Pairs})),
                 QStringList{"late then back"});
        const SuiteResult uses = suiteFor(machine, {.criterion = Criterion::DefUse});
        QCOMPARE(uses.verdicts.size(), 2U);
        QCOMPARE(goalsThatAre(GoalStatus::Covered, uses), QStringList{"key from late to back"});
        QCOMPARE(
            goalsThatAre(GoalStatus::Covered, suiteFor(machine, {.criterion = Criterion::Conditions})),
            (QStringList{"late [n < 1] true", "late [n < 1] false", "back [t == key] true", "back [t == key] false"}));
        const TargetSets sets = Dependence(machine->model(), ControlKind::Ntscd).setsOf(1);
        QCOMPARE(sets.affecting, (std::vector{0, 1}));
        QVERIFY(sets.critical.empty());
    }

    void aSecondTokenIsAskedForWhereItMustDiffer() {
        const auto suiteWith = [](const std::string& type, const std::string& transition) {
            return suiteFor(machineOf("var id: token\nvar ids: list<token, 2>\ninput create\noutput created(id: " +
                                      type + ")\nstate A initial\nstate B\n" + transition));
        };
        const std::string overwrites = "t: A on create / emit created(new id)";
        for (const SuiteResult& suite :
             {suiteWith("token", overwrites),
              suiteWith("reusable token", "t: A on create [len(ids) < 2] / emit created(new id); push(ids, id)")}) {
            QCOMPARE(goalsThatAre(GoalStatus::Covered, suite), (QStringList{"t", "t gives another created.id"}));
            QCOMPARE(suite.tests.at(0).trace.steps.size(), 2U);
        }
        QCOMPARE(suiteWith("reusable token", overwrites).verdicts.size(), 1U);
        QCOMPARE(suiteWith("token", "t: A -> B on create / emit created(new id)").verdicts.size(), 1U);
    }

    void aTokenIsGivenBeforeAFalseOneIsSent() {
        const MachineRef once =
            machineOf("var key: token\ninput use(t: token)\ninput open\noutput o(t: token)\n"
                      "state A initial\nstate B\nno: A on use\nopen: A -> B on open / emit o(new key)");
        for (const SuiteResult& suite : {login_, suiteFor(once)}) {
            const std::vector<Step>& steps = suite.tests.front().trace.steps;
            const auto gives = [](const Step& step) {
                return std::ranges::any_of(
                    step.outputs, [](const Output& o) { return !o.arguments.empty() && tokenOf(o.arguments[0]); });
            };
            const auto sends = [](const Step& step) {
                return !step.arguments.empty() && tokenOf(step.arguments[0].value);
            };
            QVERIFY(std::ranges::find_if(steps, gives) < std::ranges::find_if(steps, sends));
        }
    }

    void onlyWhatDropsATokenMakesItStale() {
        const SuiteResult result = suiteFor(machineOf(
            "record Job { id: token, tries: int }\nvar job: Job\nvar ids: list<token, 2>\ninput add\ninput again\n"
            "input end(t: token)\noutput o(t: token)\nstate A initial\n"
            "add: A on add [len(ids) < 2] / emit o(new job.id); push(ids, job.id)\nagain: A on again / job.tries = 1\n"
            "end: A on end [t in ids || t == job.id] / remove(ids, t)"));
        QCOMPARE(goalsThatAre(GoalStatus::Unknown, result), QStringList());
        QCOMPARE(reasonFor("end refuses t stale in ids after add", result), "no such goal");
        QCOMPARE(reasonFor("end refuses t stale in job after again", result), "no such goal");
        QCOMPARE(reasonFor("end refuses t stale in ids after end", result), "");
        QCOMPARE(reasonFor("end refuses t stale in job after add", result), "");
    }

    void writesEachRegisterAndBit() {
        const MachineRef machine = machineOf(
            "var dirty: int\nvar regs: int[4]\ninput write(at: int in 0..7, x: int in 0..255)\nstate A initial\n"
            "put: A on write [at in 4..7] / regs[at - 4] = x; dirty |= 1 << (at - 4)\n"
            "key: A on write [at == 2 && (x ^ regs[0]) == 0xA5 && (dirty >> 2) == 3]");
        const auto rules = std::make_shared<MoveRules>(machine);
        MoveGraph graph(rules, {});
        QVERIFY(graph.moves(graph.start()->to).size() >= 4);
        const SolverGoal goal(machine->model(), ReachTarget{ReachTarget::Kind::Transition, 1});
        QVERIFY(solvePath(machine, nullptr, std::array{0, 0}, goal));
        QCOMPARE(goalsThatAre(GoalStatus::Covered, suiteFor(machine)), (QStringList{"put", "key"}));
    }

    void solvesAndRefutesBitOperators() {
        const SuiteResult result =
            suiteFor(machineOf("input i(x: int)\ninput j(x: int in 0..255, y: int in 0..255)\nstate A initial\nmask: A "
                               "on i [(x & 0xF0) == 0x30 && x > 1000]\n"
                               "odd: A on i [(x & 1) == 2]\nshift: A on i [(x >> 4) << 4 > x]\nmix: A on j [(x ^ y) == "
                               "0x5A && (x & y) == 0x81]\n"
                               "more: A on j [(x & y) > (x | y)]"));
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result), (QStringList{"mask", "mix"}));
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), (QStringList{"odd", "shift", "more"}));
    }

    void findsItemsOfListsAndLists() {
        const SuiteResult result = suiteFor(
            machineOf("var seen: list<int, 3> = [4711]\ninput i(x: int)\ninput all(q: list<int, 3>)\nstate A initial\n"
                      "known: A on i [x in seen]\nfull: A on all [len(q) == 2 && 77 in q && q[0] > 100]"));
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result).size(), 2);
    }

    void givesReasonsInTheModelsWords() {
        const SuiteResult result = suiteFor(
            machineOf("input i(x: int)\nstate A initial\nstate B\nsoon: A -> B after 1s\nlate: A -> B after 2s\n"
                      "low: A on i [x < 0]\nhigh: A on i [x >= 0]\nrest: A on i [else]"));
        VERIFY_CONTAINS(reasonFor("late", result), "soon comes first");
        VERIFY_CONTAINS(reasonFor("rest", result), "no case for [else]");
    }

    void warnsOnceAndOnlyOfWhatIsNotMeant() {
        const DeepCheck check =
            deepCheckOf("efsm 1\nvar n: int\ninput a\ninput b\nstate A initial\nstate B\nown: A -> B on a\n"
                        "any: * -> A on a\ndead: A, B on b [n > 0]\nfirst: B after 1s [n == 0]\nsecond: B -> A after "
                        "2s [n == 0]\n");
        QCOMPARE(check.problems.size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(check.problems[0].diagnostic.message), "'dead' can never fire");
    }

    void decidesInvariants() {
        const DeepCheck check =
            deepCheckOf("efsm 1\nvar x: int\nvar y: int\nvar z: int\ninput up(n: int in 1..500)\ninput set(z: "
                        "int)\ninput idle\nstate A initial\n"
                        "invariant same: x == y\ninvariant low: x != 777\ninvariant odd: 10 / (z - 42) < 11\n"
                        "up: A on up / x += n; y += n\nset: A on set\nidle: A on idle\n");
        QCOMPARE(check.invariants,
                 (std::vector{InvariantStatus::Proved, InvariantStatus::Broken, InvariantStatus::Broken}));
        QCOMPARE(check.problems.size(), 2U);
        QCOMPARE(check.problems[0].inputs.value().size(), 2U);
        VERIFY_CONTAINS(QString::fromStdString(check.problems[1].diagnostic.message), "set(42)");
    }

    void breaksAnInvariantAfterManyRounds() {
        const DeepCheck check = deepCheckOf(
            "efsm 1\nvar rounds: int\nvar sum: int\ninput add(n: int)\ninput go\nstate A initial\nstate B\nstate C\n"
            "invariant few: rounds < 40\nadd: * on add [sum + n != 5] / sum += n\ngo: A -> B on go / rounds++\nb: B -> "
            "C after 1s\nc: C -> A after 1s\n");
        QCOMPARE(check.invariants, std::vector{InvariantStatus::Broken});
    }

    void findsFaultsOfListsAndShifts() {
        const DeepCheck check =
            deepCheckOf("efsm 1\nvar q: list<int, 2>\nvar n: int\ninput put\ninput get\ninput at(i: int in "
                        "0..99)\nstate A initial\n"
                        "put: A on put / push(q, 1)\nget: A on get / pop(q)\nshift: A on at / n = 1 >> i\n");
        QCOMPARE(check.problems.size(), 3U);
    }
};

PATHFRONT_SUITE(TimeAndTokensTest)

} // namespace pathfront::testing

#include "time_and_tokens_test.moc"
