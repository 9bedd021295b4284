#include "core/engine/stimuli.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

/// Whether a system that behaves as the second machine gives other outputs in any test.
bool failsByOutputs(const SuiteResult& result, const MachineRef& system) {
    return std::ranges::any_of(result.tests, [&](const TestCase& test) {
        const Trace actual = traceOf(system, stimuliOf(*system, test.trace));
        return !std::ranges::equal(actual.steps, test.trace.steps, {}, &Step::outputs, &Step::outputs);
    });
}

} // namespace

class SilentStepsTest : public QObject {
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
        const SuiteResult result = suiteFor(model, {.isDefault = true});
        QCOMPARE(result.covered, result.goals);
        QVERIFY(failsByOutputs(result, machineOf(system)));
        QVERIFY(!failsByOutputs(result, model));
    }

    void theTourItselfSendsNothingThatIsIgnored() {
        const MachineRef machine = bundledMachine("transport");
        const SuiteResult result = suiteFor(machine, {.isDefault = true});
        for (std::size_t i = 0; i < suiteFor(machine).tests.size(); ++i) {
            QVERIFY(
                std::ranges::none_of(result.tests[i].trace.steps, [](const Step& step) { return step.fired.empty(); }));
        }
    }

    void aLimitOnTheLengthHolds() {
        const SuiteResult result = suiteFor(bundledMachine("vending"), {.maxLength = 8, .isDefault = true});
        QVERIFY(std::ranges::all_of(result.tests, [](const TestCase& test) { return test.trace.steps.size() <= 8; }));
    }
};

PATHFRONT_SUITE(SilentStepsTest)

} // namespace pathfront::testing

#include "silent_steps_test.moc"
