#include "core/io/files.h"
#include "tests/app/cli/program.h"
#include "tests/support/bad_disks.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

namespace pathfront::testing {

class CliSurroundingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aFullDiskKeepsTheOldFile() {
        const QTemporaryDir folder;
        const QString tests = folder.filePath("tests.json");
        const QString model = folder.filePath("model.scxml");
        QCOMPARE(runCli({"suite", vendingPath(), "-o", tests}).status, 0);
        const std::string before = readFile(tests);
        for (const QStringList& command :
             {QStringList{"suite", vendingPath(), "-o", tests}, QStringList{"convert", vendingPath(), model},
              QStringList{"export", vendingPath(), tests, "--format", "pytest", "-o",
                          folder.filePath("test_vending.py")}}) {
            const Outcome outcome = [&] {
                const FullDisk full(100);
                return runCli(command);
            }();
            QVERIFY2(outcome.status > 0 && outcome.err.contains("cannot write"), qPrintable(outcome.err));
        }
        QCOMPARE(readFile(tests), before);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList("tests.json"));
    }

    void bothHelpersServeFilesOfAnyName() {
        const QString stem = scratchPath(QString::fromUtf8("Tür 模型 %1"));
        writeFile(stem + ".dot", "digraph { a -> b [label=go] }");
        QCOMPARE(runCli({"suite", stem + ".dot", "-o", stem + ".json"}).status, 0);
        QCOMPARE(runCli({"export", stem + ".dot", stem + ".json", "--format", "html", "-o", stem + ".html"}).status, 0);
        QVERIFY(readFile(stem + ".html").find("<svg") != std::string::npos);
    }
};

PATHFRONT_SUITE(CliSurroundingsTest)

} // namespace pathfront::testing

#include "surroundings_test.moc"
