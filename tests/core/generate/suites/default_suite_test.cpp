#include "core/engine/stimuli.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"
#include <QRegularExpression>

namespace pathfront::testing {
namespace {

/// Whether a system that behaves as the second machine gives other outputs in any test.
bool failsByOutputs(const SuiteResult& result, const MachineRef& system) {
    return std::ranges::any_of(result.tests, [&](const TestCase& test) {
        const Trace actual = traceOf(system, stimuliOf(*system, test.trace));
        return !std::ranges::equal(actual.steps, test.trace.steps, {}, &Step::outputs, &Step::outputs);
    });
}

SuiteResult defaultSuiteFor(const std::string& text) {
    return suiteFor(machineOf(text), {.criterion = Criterion::Default});
}

QStringList mutantsThatAre(MissedMutant::Why why, const SuiteResult& result) {
    QStringList names;
    for (const MissedMutant& mutant : result.mutants.value().missed) {
        if (mutant.why == why) {
            names << QString::fromStdString(mutant.name);
        }
    }
    return names;
}

std::string replacedIn(std::string text, const QString& part, const QString& other) {
    return text.replace(text.find(part.toStdString()), part.size(), other.toStdString());
}

constexpr const char* kHotelSafe = R"(
enum Pay { card, cash, voucher }
var code: int
var tries: int
var paid: Pay
var opened: int
var locked: int
input lock(pin: int in 1000..9999, how: Pay)
input enter(pin: int in 1000..9999)
input key
input report
output beep
output alarm
output open(how: Pay)
output counts(opened: int, locked: int)
state Open initial
state Locked
state Blocked
t1: Open -> Locked on lock / code = pin; tries = 0; paid = how; locked++ @SAFE-1
t2: Locked -> Open on enter [pin == code] / opened++; emit open(paid) @SAFE-2
t3: Locked on enter [pin != code && tries < 2] / tries += 1; emit beep
t4: Locked -> Blocked on enter [pin != code && tries == 2] / emit alarm @SAFE-3
t5: Blocked -> Open on key / emit open(paid); emit beep
t6: Open on report / emit counts(opened, locked)
)";

constexpr const char* kKiosk = R"(
input signIn
input look
input back
input signOut
input crash
output page
state Out initial
state Menu
state Detail
state Gone final
state Broken
tIn: Out -> Menu on signIn / emit page
tOut: Menu -> Gone on signOut
tLook: Menu -> Detail on look / emit page
tBack: Detail -> Menu on back
tCrash: Detail -> Broken on crash
)";

} // namespace

class DefaultSuiteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void theDefaultSuiteFailsASystemThatMissesASilentStep_data() {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("silent");
        QTest::newRow("the last step") << "t: A on push / emit opens\n" << "s: A -> B on lock\n";
        QTest::newRow("a step that the next undoes") << "t: A on push / emit opens\nu: B -> A on unlock\n"
                                                     << "s: A -> B on lock\n";
        QTest::newRow("the way back") << "t: A on push / emit opens\nl: A -> B on lock\n" << "s: B -> A on unlock\n";
        QTest::newRow("a variable") << "t: A -> B on push / emit count(n)\nu: A on unlock / n = 0\n"
                                    << "s: A on lock / n++\n";
        QTest::newRow("seen only later") << "t: A -> B on push\nu: B -> C on unlock\nv: C -> A on push [n > 0] / emit "
                                            "opens\nw: C -> A on push / n = 0\n"
                                         << "s: A on lock / n = 1\n";
    }

    void theDefaultSuiteFailsASystemThatMissesASilentStep() {
        QFETCH(const QString, rest);
        QFETCH(const QString, silent);
        const std::string system =
            "var n: int\ninput push\ninput lock\ninput unlock\noutput opens\noutput count(n: int)\n"
            "state A initial\nstate B\nstate C\n" +
            rest.toStdString();
        const MachineRef model = machineOf(system + silent.toStdString());
        const SuiteResult result = suiteFor(model, {.criterion = Criterion::Default});
        QCOMPARE(result.covered, result.goals);
        QVERIFY(failsByOutputs(result, machineOf(system)));
        QVERIFY(!failsByOutputs(result, model));
    }

    void itFailsSystemsWithRealMistakes_data() {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::newRow("a boundary") << "tries < 2" << "tries < 3";
        QTest::newRow("a wrong variable") << "opened++" << "locked++";
        QTest::newRow("swapped arguments") << "counts(opened, locked)" << "counts(locked, opened)";
        QTest::newRow("swapped outputs") << "emit open(paid); emit beep" << "emit beep; emit open(paid)";
        QTest::newRow("one member of an enum") << "paid = how" << "paid = how == Pay.voucher ? Pay.cash : how";
        QTest::newRow("a wrong target") << "Blocked -> Open" << "Blocked -> Locked";
    }

    void itFailsSystemsWithRealMistakes() {
        QFETCH(const QString, right);
        QFETCH(const QString, wrong);
        static const SuiteResult result = defaultSuiteFor(kHotelSafe);
        QVERIFY(failsByOutputs(result, machineOf(replacedIn(kHotelSafe, right, wrong))));
        QVERIFY(!failsByOutputs(result, machineOf(kHotelSafe)));
    }

    void itFailsListsThatTakeTheWrongItem_data() {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::newRow("a stack for a queue") << "y = pop(q, 0)" << "y = pop(q)";
        QTest::newRow("a queue for a stack") << "y = pop(q);" << "y = pop(q, 0);";
        QTest::newRow("the oldest for the one named") << "remove(q, x)" << "pop(q, 0)";
        QTest::newRow("no count") << "count(len(q))" << "count(0)";
    }

    void itFailsListsThatTakeTheWrongItem() {
        QFETCH(const QString, right);
        QFETCH(const QString, wrong);
        const std::string model = R"(
var q: list<int, 3>
var y: int
input put(x: int in 1..9) requires len(q) < 3
input drop(x: int in 1..9) requires x in q
input first requires len(q) > 0
input last requires len(q) > 0
input size
output item(x: int)
output count(n: int)
state S initial
a: S on put / push(q, x)
b: S on first / y = pop(q, 0); emit item(y)
c: S on last / y = pop(q); emit item(y)
d: S on drop / remove(q, x)
e: S on size / emit count(len(q))
)";
        static const SuiteResult result = defaultSuiteFor(model);
        QVERIFY(failsByOutputs(result, machineOf(replacedIn(model, right, wrong))));
        QVERIFY(!failsByOutputs(result, machineOf(model)));
    }

    void eachChangeOfAListIsFollowedByEachOfItsReaders() {
        const std::string declarations =
            "var q: list<int, 2>\nvar ever: int\ninput put(x: int in 1..3) requires len(q) < 2\n"
            "input take requires len(q) > 0\ninput size\ninput has(x: int in 1..3)\n"
            "output count(n: int)\noutput found(is: bool)\nstate S initial\n"
            "take: S on take / pop(q, 0)\nhas: S on has / emit found(x in q)\n";
        const SuiteResult result =
            defaultSuiteFor(declarations + "put: S on put / push(q, x)\nsize: S on size / emit count(len(q))");
        QVERIFY(failsByOutputs(
            result,
            machineOf(declarations + "put: S on put / push(q, x); ever++\nsize: S on size / emit count(ever)")));
    }

    void aResetThatIsMadeOnOnlyOneWayBackIsFound() {
        const SuiteResult result = defaultSuiteFor(kHotelSafe);
        const std::string never = replacedIn(kHotelSafe, "tries = 0; ", "");
        QVERIFY(failsByOutputs(result, machineOf(replacedIn(never, "on key / ", "on key / tries = 0; "))));
        QVERIFY(failsByOutputs(result, machineOf(replacedIn(never, "opened++", "opened++; tries = 0"))));
        QCOMPARE(result.mutants->share(), std::optional(1.0));
    }

    void testsAreShortAndNamedAndTagged() {
        const SuiteResult result = defaultSuiteFor(kHotelSafe);
        std::set<std::string> names;
        for (const TestCase& test : result.tests) {
            QVERIFY(test.trace.steps.size() <= 40);
            QVERIFY2(QString::fromStdString(test.name).contains(QRegularExpression("^t[1-6]: \\w+ in \\w+ \\w+")),
                     test.name.c_str());
            QVERIFY(names.insert(test.name).second);
            QCOMPARE(std::ranges::count(test.tags, "SAFE-3") > 0, fires(test.trace, "t4"));
        }
    }

    void whatNoOutputCanShowIsListedAndDoesNotLowerTheShare() {
        const SuiteResult result = defaultSuiteFor(kKiosk);
        const QStringList unseen = mutantsThatAre(MissedMutant::Why::Unseen, result);
        QVERIFY(unseen.contains("tOut: goes to Broken instead of Gone"));
        QVERIFY(!unseen.contains("tOut: goes to Menu instead of Gone"));
        QCOMPARE(mutantsThatAre(MissedMutant::Why::Open, result), QStringList());
        QCOMPARE(result.mutants->share(), std::optional(1.0));
    }

    void theResultDoesNotDependOnThreads() {
        const MachineRef machine = machineOf(kHotelSafe);
        QVERIFY(suiteFor(machine, {.criterion = Criterion::Default, .threads = 1}).tests ==
                suiteFor(machine, {.criterion = Criterion::Default, .threads = 3}).tests);
    }

    void branchesAreJudgedOnWhatTheActionHasDoneSoFar() {
        const SuiteResult result = suiteFor(machineOf(R"(
var n: int
var a: int[2]
fun fee(x: int): int = x > 900 ? 0 : n
input put(i: int in 0..1, v: int in 0..1000)
output o(v: int)
state S initial
t: S on put / {
    a[i] = v
    n = 1
    if (a[1] == 777) { emit o(fee(v)) }
    if (n == 0) { emit o(0) }
})"),
                                            {.criterion = Criterion::Branches});
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), QStringList{"t if (n == 0) true"});
        QCOMPARE(result.covered, 5);
        const auto waives = [](const Step& step) {
            return step.outputs == std::vector<Output>{{"o", {Value{std::int64_t{0}}}}};
        };
        QVERIFY(std::ranges::any_of(
            result.tests, [&](const TestCase& test) { return std::ranges::any_of(test.trace.steps, waives); }));
    }

    void everyWrittenDecisionIsABranch() {
        const SuiteResult result = suiteFor(machineOf(R"(
var q: list<int, 2>
input put(c: bool)
state S initial
t: S on put [len(q) < 2] / { push(q, c ? 1 : 2); remove(q, 7); if (true) { pop(q) } }
)"),
                                            {.criterion = Criterion::Branches});
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result),
                 (QStringList{"t if (c) true", "t if (c) false", "t if (true) true"}));
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), QStringList{"t if (true) false"});
    }

    void aModelWithoutInputsGetsItsStartChecked() {
        const SuiteResult result = defaultSuiteFor("output o\nstate A initial\nstate B\nt: A -> B / emit o");
        QCOMPARE(result.tests.size(), 1);
        QCOMPARE(result.mutants->share(), std::optional(1.0));
    }

    void aCounterIsTakenPastItsWrapInFewInputs() {
        const std::string model = R"(
var n: int
var credit: int
input grant(more: int in 0..20)
input send
output data(n: int)
state S initial
grant: S on grant / credit = more
send: S on send [credit > 0] / emit data(n); credit--; n = (n + 1) % 100
)";
        const SuiteResult result = defaultSuiteFor(model);
        QVERIFY(failsByOutputs(result, machineOf(replacedIn(model, "% 100", "% 101"))));
        QVERIFY(inputsOf(result) < 140);
    }

    void inputsThatAStateHasNoTransitionForAreALastResort() {
        for (const TestCase& test : defaultSuiteFor(kHotelSafe).tests) {
            QVERIFY(std::ranges::none_of(test.trace.steps, [](const Step& step) { return step.fired.empty(); }));
        }
    }

    void aStopAtAnyMomentKeepsAFunctionThatNothingCallsHarmless() {
        const MachineRef machine = machineOf(std::string(kHotelSafe) + "fun unused(x: int): int = x + 1\n");
        for (const double seconds : {0.005, 0.02, 0.05}) {
            const SuiteResult result =
                suiteFor(machine, {.criterion = Criterion::Default, .seconds = seconds, .effort = 1});
            QCOMPARE(result.verdicts.size(), 6);
        }
    }

    void eachListedValueIsSent() {
        const SuiteResult result = suiteFor(machineOf(R"(
enum Pay { card, cash }
record Order { how: Pay, coin: int in {5, 50}, count: int in 1..3 }
input pay(order: Order)
state Open initial
state Closed final
t: Open -> Closed on pay [order.coin == 5]
)"),
                                            {.criterion = Criterion::Values});
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result),
                 (QStringList{"t with order.how = Pay.card", "t with order.how = Pay.cash", "t with order.coin = 5"}));
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), QStringList{"t with order.coin = 50"});
    }

    void joinedCriteriaShareTheirTests() {
        const MachineRef machine = machineOf(kHotelSafe);
        const SuiteResult pairs = suiteFor(machine, {.criterion = Criterion::Pairs});
        const SuiteResult values = suiteFor(machine, {.criterion = Criterion::Values});
        const SuiteResult both = suiteFor(machine, {.criterion = Criterion::Pairs, .joined = {Criterion::Values}});
        QCOMPARE(both.covered, pairs.covered + values.covered);
        QCOMPARE(both.goals, pairs.goals + values.goals);
        QVERIFY(inputsOf(both) < inputsOf(pairs) + inputsOf(values));
    }

    void everyTestEndsInTheStateThatWasAskedFor() {
        const MachineRef machine = machineOf(kKiosk);
        for (const Criterion criterion : {Criterion::Default, Criterion::Transitions}) {
            const SuiteResult result = suiteFor(machine, {.criterion = criterion,
                                                          .negative = criterion == Criterion::Default,
                                                          .endIn = indexOf(machine->model().states, "Gone")});
            QVERIFY(!result.tests.empty());
            for (const TestCase& test : result.tests) {
                QCOMPARE(test.trace.steps.back().state, "Gone");
            }
            QVERIFY(goalsThatAre(GoalStatus::Infeasible, result).contains("tCrash"));
            QVERIFY(goalsThatAre(GoalStatus::Covered, result).contains("tBack"));
            // That verdict holds only for such tests, so it is no proof to keep.
            QCOMPARE(std::ranges::find(result.verdicts, "tCrash", &Goal::name)->criterion, "");
        }
    }

    void aLimitOnTheLengthHolds() {
        const SuiteResult result =
            suiteFor(bundledMachine("vending"), {.criterion = Criterion::Default, .maxLength = 8});
        QVERIFY(std::ranges::all_of(result.tests, [](const TestCase& test) { return test.trace.steps.size() <= 8; }));
    }
};

PATHFRONT_SUITE(DefaultSuiteTest)

} // namespace pathfront::testing

#include "default_suite_test.moc"
