#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

QString gatePath() {
    return scratchModel("gate.efsm", "input push(force: int in 0..99)\nstate Shut initial\nstate Open\n"
                                     "open: Shut -> Open on push [force > 50]\nshut: Open -> Shut on push\n"
                                     "snap: Shut -> Shut on push [force > 99]\n");
}

} // namespace

class SuiteCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void listsTestsAndVerdicts() {
        const Outcome outcome = runCli({"suite", gatePath()});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "transitions-1");
        VERIFY_CONTAINS(outcome.out, "infeasible");
        VERIFY_CONTAINS(outcome.err, "1 test, 2 inputs; 2 of 3 goals covered, 1 infeasible, 0 unknown");
    }

    void saysWhenThereIsNothingToCover() {
        VERIFY_CONTAINS(runCli({"suite", gatePath(), "--cover", "origins"}).err, "nothing for --cover origins");
    }

    void answersNoIfAGoalIsUndecided() {
        const Outcome outcome = runCli({"suite", gatePath(), "--max-length", "1", "--json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(parseTests(outcome.out.toStdString()).goals.at(1).status, GoalStatus::Unknown);
    }

    void extendsAFileOfTests() {
        const QString path = scratchPath("extended.json");
        QCOMPARE(runCli({"simulate", gatePath(), "--inputs", "push(77)", "-o", path}).status, 0);
        const TestCase own = loadTests(path).tests.at(0);
        QCOMPARE(runCli({"suite", gatePath(), "--extend", path, "-o", path}).status, 0);
        const TestSuite suite = loadTests(path);
        QVERIFY(suite.tests.size() == 2 && suite.tests.front() == own);

        const Outcome stale = runCli({"suite", vendingPath(), "--extend", path});
        QCOMPARE(stale.status, 2);
        VERIFY_CONTAINS(stale.err, "does not match");
    }

    void checksDeeplyOnlyWhenAsked() {
        QVERIFY(!runCli({"check", gatePath()}).out.contains("never"));
        const Outcome outcome = runCli({"check", gatePath(), "--deep"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "gate.efsm:7:1: warning: the transition 'snap' can never fire");
    }
};

PATHFRONT_SUITE(SuiteCommandTest)

} // namespace pathfront::testing

#include "suite_test.moc"
