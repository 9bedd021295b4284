#include "core/engine/compile.h"
#include "core/engine/stimuli.h"
#include "core/io/tests_file.h"
#include "core/model/print/printer.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <set>

namespace pathfront::testing {
namespace {

QStringList quickFront(const QStringList& more) {
    return QStringList{"front",  vendingPath(), "--evaluations", "5e3", "--restarts", "2",
                       "--runs", "2",           "--max-length",  "40"} +
           more;
}

TestSuite timelessSuite(const Outcome& outcome) {
    TestSuite suite = parseTests(outcome.out.toStdString());
    suite.seconds.reset();
    return suite;
}

} // namespace

class FrontTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void writesTestsThatReplay() {
        const Outcome outcome =
            runCli(quickFront({"--target", "t8", "--target", "t3", "-o", scratchPath("front.json")}));
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, "2 of 2 covered");
        QVERIFY2(!outcome.err.contains('\r'), "a progress bar is for terminals only");
        const TestSuite suite = loadTests(scratchPath("front.json"));
        QVERIFY(suite.goals == (std::vector<Goal>{{"t8", GoalStatus::Covered}, {"t3", GoalStatus::Covered}}));
        QCOMPARE(suite.tests.at(0).name, "t8-1");
        const MachineRef machine = compile(SyntaxTree(sourceText("models/vending.efsm"))).machine;
        std::set<std::string> ids;
        for (const TestCase& test : suite.tests) {
            std::vector<Stimulus> stimuli;
            bool fired = false;
            for (const Step& step : test.trace.steps) {
                stimuli.push_back(makeStimulus(*machine, step.input, step.arguments));
                fired = fired || std::ranges::count(step.fired, test.target) > 0;
            }
            QVERIFY(fired && traceOf(machine, stimuli) == test.trace);
            QCOMPARE(static_cast<std::size_t>(test.f2.value()), stimuli.size());
            QVERIFY(ids.insert(test.id).second);
        }
    }

    void dependsOnTheSeedAndNotOnThreads() {
        const TestSuite one = timelessSuite(runCli(quickFront({"--json", "--threads", "1"})));
        QCOMPARE(one.goals.size(), 28);
        QVERIFY(one == timelessSuite(runCli(quickFront({"--json", "--threads", "3"}))));
        QVERIFY(one.tests != timelessSuite(runCli(quickFront({"--json", "--seed", "2"}))).tests);
    }

    void recordsEnoughToBeMadeAgain() {
        const TestSuite suite =
            timelessSuite(runCli(quickFront({"--json", "--tau", "2.5", "--seed", "9", "--control", "nticd"})));
        QStringList again = {suite.command.c_str(), suite.model.c_str(), "--json", "--seed",
                             QString::number(suite.seed.value())};
        for (const auto& [name, value] : suite.options) {
            again << QString::fromStdString("--" + name) << QString::fromStdString(printValue(value)).remove('"');
        }
        QVERIFY(timelessSuite(runCli(again)) == suite);
    }

    void printsTables() {
        VERIFY_CONTAINS(runCli(quickFront({"--target", "t8"})).out.simplified(), "F1 F2 found by path t8-1 ");
        VERIFY_CONTAINS(runCli(quickFront({"--target", "t8", "--target", "t1"})).out.simplified(),
                        "t1 covered 1 1 1 of 1");
    }

    void saysNoForATargetLeftUnknown() {
        const Outcome outcome = runCli({"front", vendingPath(), "--target", "t8", "--max-length", "3", "--json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["goals"][0]["status"].toString(), "unknown");
    }

    void findsAFaultingTargetBlockedAndReportsTheFaultOnce() {
        const QString model = scratchModel("hard.efsm", "var x: int\ninput go\ninput crash\nstate S initial\n"
                                                        "easy: S -> S on go\nbad: S -> S on crash / x = 1 / x\n");
        const Outcome outcome = runCli({"front", model, "--evaluations", "2000", "--max-length", "5", "--json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["goals"][0]["status"].toString(), "covered");
        QCOMPARE(outcome.json()["goals"][1]["status"].toString(), "blocked");
        QCOMPARE(outcome.json()["faults"][0]["inputs"][0].toString(), "crash");
        QCOMPARE(outcome.err.count(model + ":7:28: model fault: division by zero in bad"), 1);
        VERIFY_CONTAINS(outcome.err, "inputs: crash\n");
    }

    void stopsAtTheTimeLimit() {
        const Outcome outcome = runCli({"front", vendingPath(), "--evaluations", "1e9", "--time", "0.1", "--json"});
        VERIFY_CONTAINS(outcome.err, "time limit");
        QVERIFY(timelessSuite(outcome).cutShort);
    }

    void keepsWhatItFoundAfterCtrlC() {
        const Outcome outcome = interruptCli(
            {"front", vendingPath(), "--target", "t8", "--evaluations", "1e9", "-o", scratchPath("stopped.json")});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "interrupted");
        const TestSuite suite = loadTests(scratchPath("stopped.json"));
        QVERIFY(suite.cutShort && !suite.tests.empty());
    }
};

PATHFRONT_SUITE(FrontTest)

} // namespace pathfront::testing

#include "front_test.moc"
