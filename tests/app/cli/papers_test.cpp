#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QFile>

namespace pathfront::testing {

class PapersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void listsPathsWithTheirMetrics() {
        const Outcome outcome =
            runCli({"paths", sourcePath("models/atm.efsm"), "--length", "50", "--limit", "3", "--json"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json()["paths"][2]["LP"].toInt(), 50);
        QCOMPARE(runCli({"paths", sourcePath("models/atm.efsm"), "--length", "2"}).status, 1);
    }

    void givesDataOrTheConflict() {
        const QString atm = sourcePath("models/atm.efsm");
        for (const char* algorithm : {"guided", "ga"}) {
            const Outcome outcome = runCli({"data", atm, "--path", "t1,t2,t4", "--algorithm", algorithm, "--json"});
            QCOMPARE(parseTests(outcome.out.toStdString()).tests.at(0).trace.steps.at(2).state, "Language");
        }
        const Outcome conflict = runCli({"data", atm, "--path", "t1,t3"});
        QCOMPARE(conflict.status, 1);
        VERIFY_CONTAINS(conflict.err, "infeasible: t3 [p != pin && attempts == 3]");
        VERIFY_CONTAINS(runCli({"data", atm, "--path", "t1,t5"}).err, "--path: at place 2, the path is in Pin");
        const QString both = scratchModel("both.efsm", "input x\nstate A initial\nstate B\nt: A, B -> B on x\n");
        QCOMPARE(runCli({"data", both, "--path", R"(t@A,"t@B")"}).out, "x x\n");
    }

    void runsAStudyOnSeveralModelsAndResumesIt() {
        const QString folder = scratchPath("cost");
        const QStringList command{
            "study", "cost", sourcePath("models/atm.efsm"), sourcePath("models/fuel-pump.efsm"), "--quick", "--json",
            "-o",    folder};
        const Outcome first = runCli(command);
        QCOMPARE(first.status, 0);
        QVERIFY(first.json()["spearman"]["atm"]["LP"].isDouble() &&
                first.json()["spearman"]["fuel-pump"]["NNEOC"].isNull());
        QVERIFY(readFile(folder + "/runs.csv").starts_with("model,path,LP,NV,"));
        QVERIFY(QFile::exists(folder + "/cost-atm-spearman.svg") && QFile::exists(folder + "/descriptive.tex"));

        const Outcome again = runCli(command);
        VERIFY_CONTAINS(again.err, "resuming");
        QCOMPARE(again.out, first.out);
    }
};

PATHFRONT_SUITE(PapersTest)

} // namespace pathfront::testing

#include "papers_test.moc"
