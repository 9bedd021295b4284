#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QFileInfo>

namespace pathfront::testing {

class ExportCommandTest : public QObject {
    Q_OBJECT

    const QString tests_ = scratchPath("to-export.json");

    Outcome runExport(const QStringList& options) const {
        return runCli(QStringList{"export", vendingPath(), tests_} + options);
    }

private Q_SLOTS:

    void initTestCase() {
        QCOMPARE(runCli({"front", vendingPath(), "--target", "t3", "--target", "t8", "-o", tests_}).status, 0);
    }

    void printsChosenTests() {
        const Outcome outcome = runExport({"--format", "gherkin", "--test", "t8-1"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out.count("Scenario:"), 1);
        VERIFY_CONTAINS(outcome.out, "Then it outputs returnCoin");
    }

    void writesToAFolderOrAFile() {
        VERIFY_CONTAINS(runExport({"--format", "pytest", "-o", scratchPath("new/deep")}).err, "filling in");
        QVERIFY(QFileInfo::exists(scratchPath("new/deep/test_vending.py")));
        VERIFY_CONTAINS(runExport({"--format", "pytest", "-o", scratchPath("new/deep/test_more.py")}).err,
                        "Kept your adapter");
        QVERIFY(QFileInfo::exists(scratchPath("new/deep/test_more.py")));
    }

    void refusesBadUsage() {
        VERIFY_CONTAINS(runExport({"--format", "pytset"}).err, "pytest");
        VERIFY_CONTAINS(runExport({"--format", "csv", "--test", "t9-1"}).err, "has no test 't9-1'");
        QCOMPARE(runExport({"--format", "json", "-o", tests_}).status, 2);
    }
};

PATHFRONT_SUITE(ExportCommandTest)

} // namespace pathfront::testing

#include "export_command_test.moc"
