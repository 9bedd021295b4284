#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

#include <csignal>

namespace pathfront::testing {

class RunCommandTest : public QObject {
    Q_OBJECT

    static QString teaMachine(const QString& bug = {}) {
        return QString("TEA_BUG=%1 python3 -B '%2'").arg(bug, sourcePath("examples/vending/python/vending_bridge.py"));
    }

    static Outcome run(const QString& adapter, const QStringList& more = {}, const QString& tests = "pairs.json") {
        return runCli(QStringList{"run", vendingPath(), scratchPath(tests), "--adapter", adapter, "--timeout", "60"} +
                      more);
    }

    /// An adapter that signals the run, and itself ignores SIGTERM.
    static QString signalling(const QString& signal) {
        return QString("trap '' TERM; echo $$ > '%1'; read -r _; kill -%2 $PPID; exec sleep 100")
            .arg(scratchPath("id"), signal);
    }

    static bool adapterIsGone() {
        QFile status("/proc/" + QString::fromStdString(readFile(scratchPath("id"))).trimmed() + "/stat");
        return !status.open(QIODevice::ReadOnly) || status.readAll().contains(") Z");
    }

private Q_SLOTS:

    void initTestCase() {
        QCOMPARE(runCli({"suite", vendingPath(), "--cover", "pairs", "-o", scratchPath("pairs.json")}).status, 0);
    }

    void theExampleAndTheModelItselfPass() {
        for (const QString& adapter : {teaMachine(), QString("'" PATHFRONT_CLI "' serve '%1'").arg(vendingPath())}) {
            const Outcome outcome = run(adapter, {"--junit", scratchPath("results.xml")});
            QVERIFY2(outcome.status == 0, qPrintable(outcome.out + outcome.err));
            VERIFY_CONTAINS(QString::fromStdString(readFile(scratchPath("results.xml"))), "failures=\"0\"");
        }
    }

    void everyBugIsFoundAndShrunk_data() {
        QTest::addColumn<int>("shortest");
        QTest::newRow("sugar") << 7;
        QTest::newRow("refund") << 5;
        QTest::newRow("exact") << 3;
        QTest::newRow("credit") << 6;
        QTest::newRow("count") << 7;
        QTest::newRow("jam") << 7;
    }

    void everyBugIsFoundAndShrunk() {
        QFETCH(int, shortest);
        const QString faulty = teaMachine(QTest::currentDataTag());
        const Outcome outcome = run(faulty, {"--json", "-o", scratchPath("kept.json")});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.json()["failed"].toInt() > 0);
        const std::vector<TestCase> kept = loadTests(scratchPath("kept.json")).tests;
        QVERIFY(!kept.empty());
        for (const TestCase& test : kept) {
            QCOMPARE(std::ssize(test.trace.steps), shortest);
        }
        QCOMPARE(run(faulty, {"--json", "--shrink", "0"}, "kept.json").json()["failed"].toInt(), std::ssize(kept));
        QCOMPARE(run(teaMachine(), {}, "kept.json").status, 0);
    }

    void aFailureIsExplained() {
        const Outcome outcome = run(teaMachine("jam"));
        VERIFY_CONTAINS(outcome.out, "expected: returnCoin, in state NoLargeCups");
        VERIFY_CONTAINS(outcome.out, "actual:   error: RuntimeError: the coin slot is jammed");
        VERIFY_CONTAINS(outcome.out, "| Traceback");
    }

    void badUsageIsRefused() {
        const Outcome missing = run(scratchPath("absent"));
        QCOMPARE(missing.status, 2);
        VERIFY_CONTAINS(missing.err, "was not found");
        VERIFY_CONTAINS(run("true", {"-o", scratchPath("pairs.json")}).err, "will not write");
        VERIFY_CONTAINS(run(" ").err, "is empty");
    }

    void aSignalEndsTheAdapterAndKeepsTheReport() {
        for (const QString signal : {"INT", "TERM", "HUP"}) {
            const QString report = scratchPath(signal + ".xml");
            const Outcome outcome = run(signalling(signal), {"--junit", report});
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.out, "not run; interrupted");
            VERIFY_CONTAINS(QString::fromStdString(readFile(report)), "<error type=\"not run\"");
            QVERIFY(adapterIsGone());
        }
    }

    void theAdapterDoesNotOutliveAKill() {
        QCOMPARE(run(signalling("KILL")).status, -1);
        QTRY_VERIFY(adapterIsGone());
    }

    void aSignalEndsTheServer() {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            QProcess server;
            server.start(PATHFRONT_CLI, {"serve", vendingPath()});
            server.write("{\"reset\": true}\n");
            QVERIFY(server.waitForReadyRead());
            kill(static_cast<int>(server.processId()), signal);
            QVERIFY(server.waitForFinished());
        }
    }

    void aRunThatComparedNothingFails() {
        const QString model = scratchModel("mute.efsm", "input go\nstate A initial\nstate B\nt: A -> B on go\n");
        QCOMPARE(runCli({"simulate", model, "--inputs", "go", "-o", scratchPath("mute.json")}).status, 0);
        const QStringList command{"run", model, scratchPath("mute.json"), "--adapter",
                                  R"(while read -r _; do echo '{"outputs": []}'; done)"};
        VERIFY_CONTAINS(runCli(command).out, "the adapter gave no state");
        const Outcome outcome = runCli(command + QStringList{"--json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["outcome"].toString(), "inconclusive");
        QCOMPARE(outcome.json()["inconclusive"].toInt(), 1);
        QCOMPARE(outcome.json()["passed"].toInt(-1), 0);
    }

    void aModelFaultStandsInEveryReportUntilItIsMended() {
        const auto modelWith = [](const std::string& divisor) {
            return scratchModel("faulty.efsm",
                                "var n: int\ninput go\ninput look\nstate A initial\nstate B\nl: A on look\n"
                                "t: A -> B on go / n = 10 / " +
                                    divisor + "\n");
        };
        const QString model = modelWith("n");
        const QString tests = scratchPath("faulty.json");
        const QString junit = scratchPath("faulty.xml");
        QCOMPARE(runCli({"suite", model, "-o", tests}).status, 1);
        const QStringList command{
            "run", model, tests, "--adapter", QString("'" PATHFRONT_CLI "' serve '%1'").arg(model), "--junit", junit};
        const Outcome outcome = runCli(command + QStringList{"--json"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json()["faults"][0]["inputs"].toArray(), QJsonArray{"go"});
        const Outcome markdown = runCli({"export", model, tests, "--format", "markdown"});
        for (const QString& report :
             {outcome.err, QString::fromStdString(readFile(junit)), markdown.out, markdown.err}) {
            VERIFY_CONTAINS(report, "model has a fault: division by zero in t, on the last of these inputs: go");
        }
        VERIFY_CONTAINS(runCli(command).out, "passed; 1 model fault");
        modelWith("2");
        QCOMPARE(runCli(command + QStringList{"--json"}).json()["faults"], QJsonValue(QJsonArray()));
    }

    void simulateRefusesATokenThatWasNotIssued() {
        const QString login = sourcePath("models/login.efsm");
        const Outcome outcome = runCli({"simulate", login, "--inputs", "signIn(correct) enterCode(#2)"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "input 2: the token #2 has not been issued; the latest is #1");
        QCOMPARE(runCli({"simulate", login, "--inputs", "signIn(correct) enterCode(#0) enterCode(#1)"}).status, 0);
    }
};

PATHFRONT_SUITE(RunCommandTest)

} // namespace pathfront::testing

#include "run_test.moc"
