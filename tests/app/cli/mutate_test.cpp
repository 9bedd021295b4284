#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

namespace pathfront::testing {
namespace {

QString bellPath(const std::string& output = "ring") {
    return scratchModel("bell.efsm", "var uses: int = 0\ninput push(force: int in 0..99)\noutput ring\noutput buzz\n"
                                     "state Idle initial\nhit: Idle -> Idle on push [force > 50] / uses += 1; emit " +
                                         output + "\n");
}

QString onePush() {
    const QString path = scratchPath("push.json");
    runCli({"simulate", bellPath(), "--inputs", "push(77)", "-o", path});
    return path;
}

} // namespace

class MutateCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void listsSurvivorsInWords() {
        const Outcome outcome = runCli({"mutate", bellPath(), onePush()});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "7  survived  hit: force >= 50 instead of force > 50");
        QVERIFY(!outcome.out.contains("without emit ring"));
        VERIFY_CONTAINS(outcome.err, "outputs catch 26.6% of the mutants (4 of 15)");
    }

    void tellsGapsFromEquivalentsAndTheSuiteFillsThem() {
        const QString tests = onePush();
        const Outcome before = runCli({"mutate", bellPath(), tests, "--prove", "--json"});
        QCOMPARE(before.status, 1);
        QCOMPARE(before.json()["equivalent"].toInt(), 6);
        const QJsonObject first = before.json()["survivors"][0].toObject();
        QVERIFY(first["status"] == "gap" && first["transition"] == "hit" && first["line"] == 7);
        QCOMPARE(runCli({"suite", bellPath(), "--cover", "mutants", "--extend", tests, "-o", tests}).status, 0);
        const Outcome after = runCli({"mutate", bellPath(), tests, "--prove"});
        QCOMPARE(after.status, 0);
        VERIFY_CONTAINS(after.err, "outputs catch 100.0% of the mutants (9 of 9)");
    }

    void leavesOutStaleTestsAndSparesItsInput() {
        const QString tests = onePush();
        const Outcome stale = runCli({"mutate", bellPath("buzz"), tests});
        QCOMPARE(stale.status, 1);
        VERIFY_CONTAINS(stale.err, "is left out");
        VERIFY_CONTAINS(stale.err, "0 of 15");
        VERIFY_CONTAINS(runCli({"mutate", bellPath(), tests, "-o", tests}).err, "it is the tests file");
    }

    void aFrontGivesSharesOnRequest() {
        const QStringList front = {"front", vendingPath(), "--target", "t13", "--mutants"};
        VERIFY_CONTAINS(runCli(front).out, "mutants caught");
        const QJsonArray tests = runCli(front + QStringList{"--json"}).json()["tests"].toArray();
        QVERIFY(tests.first()["mutants"].toDouble() > 0);
        QVERIFY(tests.last()["mutants"].toDouble() > tests.first()["mutants"].toDouble());
    }
};

PATHFRONT_SUITE(MutateCommandTest)

} // namespace pathfront::testing

#include "mutate_test.moc"
