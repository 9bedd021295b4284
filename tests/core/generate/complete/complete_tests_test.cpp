#include "core/engine/stimuli.h"
#include "core/generate/complete/complete_tests.h"
#include "core/generate/complete/guarantee.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/suite_search.h"
#include "core/io/tests_file.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class CompleteTestsTest : public QObject {
    Q_OBJECT

    // Its six configurations behave in three ways, since nothing shows `parity`.
    static inline const std::string kTurnstile = R"(efsm 1
var credit: int
var parity: bool
input coin(value: int in 1..2)
input push
output pass
output refund(value: int)
state Locked initial
state Open
more:  Locked on coin [credit + value < 2] / credit += value
open:  Locked -> Open on coin [credit + value >= 2] / credit = 0
spare: Open on coin / emit refund(value)
enter: Open -> Locked on push / parity = !parity; emit pass
)";

    static std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
        return text.replace(text.find(old), old.size(), fresh);
    }

    static SuiteResult search(const MachineRef& machine, SuiteOptions options = {}) {
        options.criterion = Criterion::Complete;
        return SuiteSearch(machine, std::move(options)).wait();
    }

    static TestSuite suiteFor(const MachineRef& machine) {
        return suiteOf(*machine, "model.efsm", {.criterion = Criterion::Complete}, search(machine));
    }

    static bool catches(const std::vector<TestCase>& tests, const std::string& system) {
        const MachineRef wrong = machineOf(system);
        return std::ranges::any_of(tests, [&](const TestCase& test) {
            const Trace actual = traceOf(wrong, stimuliOf(*wrong, test.trace));
            return !std::ranges::equal(actual.steps, test.trace.steps, {}, &Step::outputs, &Step::outputs);
        });
    }

private Q_SLOTS:

    void unfoldsVariablesAndArguments() {
        const SuiteResult result = search(machineOf(kTurnstile));
        QCOMPARE(result.guarantee,
                 "These tests catch every system whose outputs differ from the model's, provided that it "
                 "is deterministic and has at most 3 states: as many as the model needs.");
        QCOMPARE(result.verdicts.size(), 1U);
        QCOMPARE(result.verdicts[0].status, GoalStatus::Covered);
        QVERIFY(!catches(result.tests, kTurnstile));
        QVERIFY(catches(result.tests, replaced(kTurnstile, "credit = 0", "credit = 1")));
        QVERIFY(catches(result.tests, replaced(kTurnstile, "refund(value)", "refund(1)")));
        QVERIFY(catches(result.tests, kTurnstile + "lost: Locked on push / credit = 0\n"));
    }

    void catchesASystemWithAnExtraState() {
        const SuiteResult result = search(machineOf(kTurnstile), {.extraStates = 1});
        VERIFY_CONTAINS(QString::fromStdString(result.guarantee),
                        "at most 4 states: 1 more than the 3 that the model needs");
        const std::string jams = "state Jammed\njam: Open -> Jammed on coin [value == 2] / emit refund(2)\n"
                                 "out: Jammed -> Locked on push / emit pass\n"
                                 "keeps: Jammed on coin [value == 2] / emit refund(2)\nspare:";
        QVERIFY(catches(result.tests, replaced(kTurnstile, "spare:", jams)));
    }

    void unfoldsAStatechartAndProvesItsInvariant() {
        const SuiteResult result = search(machineOf(R"(efsm 1
input a
input b
output on1
output on2
invariant sane: active(A0) || active(A1)
state Both initial {
    region A {
        state A0 initial
        state A1
    }
    region B {
        state B0 initial
        state B1
    }
}
a0: A0 -> A1 on a / emit on1
a1: A1 -> A0 on a
b0: B0 -> B1 on b / emit on2
b1: B1 -> B0 on b
)"));
        VERIFY_CONTAINS(QString::fromStdString(result.guarantee), "at most 4 states");
        QCOMPARE(result.invariants, std::vector{InvariantStatus::Proved});
    }

    void sendsOnlyWhatIsAllowed() {
        const std::string text = replaced(
            replaced(kTurnstile, "input push", "input push\ninput ask\noutput has(n: int)\notherwise unspecified"),
            "spare:", "tell: Locked, Open on ask / emit has(credit)\nspare:");
        const SuiteResult result = search(machineOf(text), {.extraStates = 1});
        VERIFY_CONTAINS(QString::fromStdString(result.guarantee), "on inputs that a test may send");
        for (const TestCase& test : result.tests) {
            QVERIFY(std::ranges::none_of(test.trace.steps, [](const Step& step) { return step.fired.empty(); }));
        }
        QVERIFY(catches(result.tests, replaced(text, "credit = 0", "credit = 1")));
    }

    void saysWhyItCannot_data() {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const char* rest, const char* reason) {
            QTest::newRow(name) << rest << reason;
        };
        row("variable", "var n: int\ninput many(k: int in 1..5000)\nt: A on many / n += k",
            "the variable n takes at least");
        row("parameter", "input set(p: int)", "the parameter p of set has more than 65536 values");
        row("string", "input name(text: string)", "the parameter text of name");
        row("parameters", "input set(p: int in 0..999, q: int in 0..999)", "the parameters of set have more than");
        row("time", "t: A -> B after 1s", "depends on time");
        row("token", "var id: token\noutput made(id: token)\nt: A on go / emit made(new id)", "has tokens");
        row("unchecked", "output said(n: int)\nt: A on go / emit said(_)",
            "the output said has a value that is not checked");
        row("fault", "var n: int\nt: A on go / n = 1 / n", "division by zero in t");
        row("partial", "otherwise unspecified\nt: A -> B on go", "at the start than after 'go'");
    }

    void saysWhyItCannot() {
        QFETCH(const QString, rest);
        QFETCH(const QString, reason);
        const TestSuite suite =
            suiteFor(machineOf("efsm 1\nstate A initial\nstate B\ninput go\n" + rest.toStdString() + "\n"));
        QVERIFY(suite.guarantee.empty() && suite.tests.empty() && !outcomeOf(suite).isSuccess());
        VERIFY_CONTAINS(QString::fromStdString(suite.goals.at(0).reason), reason);
        QCOMPARE(outcomeOf(suite).faults, reason.contains(u"zero") ? 1 : 0);
    }

    void takesRealsThatDifferByRoundingAsAlike() {
        const std::string text = "efsm 1\nstate A initial\nstate B\ninput go\noutput x(r: real)\n"
                                 "a: A -> B on go / emit x(0.1 + 0.2)\nb: B -> A on go / emit x(0.3)\n";
        VERIFY_CONTAINS(QString::fromStdString(search(machineOf(text)).guarantee), "at most 1 state:");
    }

    void keepsToALengthAndAnEnding() {
        const MachineRef machine = machineOf(kTurnstile);
        const SuiteResult result = search(machine, {.maxLength = 6, .endIn = 1});
        QVERIFY(!result.guarantee.empty() && result.tests.size() > 1);
        for (const TestCase& test : result.tests) {
            QVERIFY(test.trace.steps.size() <= 6);
            QCOMPARE(test.trace.steps.back().state, "Open");
        }
        VERIFY_CONTAINS(QString::fromStdString(search(machine, {.maxLength = 2}).verdicts.at(0).reason),
                        "a test may have only 2 inputs");
        const MachineRef oneWay = machineOf(replaced(kTurnstile, "Open -> Locked on push", "Open on push"));
        VERIFY_CONTAINS(QString::fromStdString(search(oneWay, {.endIn = 0}).verdicts.at(0).reason),
                        "after 'coin(2)' no inputs lead to Locked");
    }

    void extendsAndJoins() {
        const MachineRef machine = machineOf(kTurnstile);
        const SuiteResult alone = search(machine);
        SuiteOptions options;
        for (const TestCase& test : alone.tests) {
            options.existing.push_back(stimuliOf(*machine, test.trace));
        }
        const SuiteResult again = search(machine, options);
        QVERIFY(again.tests.empty());
        QCOMPARE(again.guarantee, alone.guarantee);

        const SuiteResult joined = search(machine, {.joined = {Criterion::Boundaries, Criterion::Pairs}});
        QCOMPARE(joined.guarantee, alone.guarantee);
        QVERIFY(joined.verdicts.size() > 1);
        for (const TestCase& test : alone.tests) {
            QCOMPARE(std::ranges::count(joined.tests, test.trace, &TestCase::trace), 1);
        }
    }

    void theGuaranteeLapses() {
        const MachineRef machine = machineOf(kTurnstile);
        const SuiteOptions options{.criterion = Criterion::Complete, .maxLength = 5};
        TestSuite suite = suiteOf(*machine, "model.efsm", options, search(machine, options));
        std::ranges::reverse(suite.tests);
        suite.tests.front().name = "renamed";
        suite.tests.push_back({.id = "own", .name = "own", .trace = traceOf(machine, parseStimuli(*machine, "push"))});
        const TestSuite read =
            withoutLapsedVerdicts(parseTests(printTests(suite)), machineOf("// A remark.\n" + kTurnstile));
        QVERIFY(!read.guarantee.empty() && outcomeOf(read).isSuccess());

        const auto lapsed = [](const TestSuite& some) {
            return QString::fromStdString(
                some.guarantee.empty() && !outcomeOf(some).isSuccess() ? some.goals.at(0).reason : "");
        };
        VERIFY_CONTAINS(lapsed(withoutLapsedVerdicts(suite, machineOf(kTurnstile + "input kick\n"))),
                        "model has changed");
        TestSuite shortened = suite;
        shortened.tests.front().trace.steps.pop_back();
        VERIFY_CONTAINS(lapsed(parseTests(printTests(shortened))), "a test has been removed or changed");
        suite.tests.erase(suite.tests.begin());
        VERIFY_CONTAINS(lapsed(parseTests(printTests(suite))), "a test has been removed or changed");
    }
};

PATHFRONT_SUITE(CompleteTestsTest)

} // namespace pathfront::testing

#include "complete_tests_test.moc"
