#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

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

    void ctrlCEndsTheAdapterAndKeepsTheReport() {
        const Outcome outcome = run(QString("echo $$ > '%1'; kill -INT $PPID; exec sleep 100").arg(scratchPath("id")),
                                    {"--junit", scratchPath("stopped.xml")});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, "not run; interrupted");
        VERIFY_CONTAINS(QString::fromStdString(readFile(scratchPath("stopped.xml"))), "<skipped/>");
        QVERIFY(!QFile::exists("/proc/" + QString::fromStdString(readFile(scratchPath("id"))).trimmed()));
    }
};

PATHFRONT_SUITE(RunCommandTest)

} // namespace pathfront::testing

#include "run_test.moc"
