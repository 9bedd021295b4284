#include "core/io/files.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/document/files/recovery_store.h"

#include <QDir>
#include <QProcess>

namespace pathfront::testing {

class RecoveryTest : public QObject {
    Q_OBJECT

    static bool isRecorded(std::string_view text) {
        const QFileInfoList records = QDir(recoveryFolder()).entryInfoList({"*.unsaved"});
        return std::ranges::any_of(records, [text](const QFileInfo& record) {
            return readFile(record.filePath()).find(text) != std::string::npos;
        });
    }

    /// Retitles a model in a window that goes without being closed.
    static void abandon(const char* title, const QString& path = "gate.efsm") {
        Driver lost;
        lost.openText(path, kGateModel);
        lost.replaceText("Gate", title);
        Driver::waitUntil([title] { return isRecorded(title); });
    }

    static void awaitOffer(Driver& user) {
        user.window.offerRecovery();
        Driver::waitUntil([&] { return user.shows("ended with unsaved work"); });
        QCoreApplication::processEvents();
    }

private Q_SLOTS:

    void init() { QDir(recoveryFolder()).removeRecursively(); }

    void typedWorkSurvivesAKill() {
        Driver user;
        const QString path = user.write("gate.efsm", kGateModel);
        QProcess program;
        program.setEnvironment(QProcess::systemEnvironment()
                               << "QT_PLUGIN_PATH=" + QCoreApplication::applicationDirPath());
        program.start(QCoreApplication::applicationDirPath() + "/../pathfront",
                      {"-platform", "offscreen", "-plugin", "type_when_ready:// precious", path});
        Driver::waitUntil([] { return isRecorded("// precious"); });
        QVERIFY2(abandonedRecords().empty(), "the work of a living program was offered");
        program.kill();
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitStatus(), QProcess::CrashExit);

        awaitOffer(user);
        user.click("Recover");
        QCOMPARE(user.text(), std::string(kGateModel) + "// precious");
        QVERIFY(user.window.isWindowModified());
        QCOMPARE(readFile(path), kGateModel);
        QVERIFY(isRecorded("// precious") && abandonedRecords().empty());
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(path), user.text());
        QVERIFY(QDir(recoveryFolder()).isEmpty());
    }

    void picksComeBackWithTheirModel() {
        TestSuite picks;
        {
            Driver lost;
            lost.openExample("Vending machine");
            lost.clickTransition("t3");
            lost.runBriefly();
            lost.clickPoint(0);
            lost.click("Pick");
            picks = lost.workspace.suite.contents();
            Driver::waitUntil([] { return isRecorded("t3-1"); });
        }
        Driver user;
        awaitOffer(user);
        user.click("Recover");
        QVERIFY(user.workspace.suite.contents() == picks);
        QVERIFY(user.workspace.suite.isModified());
        QVERIFY(user.workspace.document.isBundled() && !user.workspace.document.isModified());
    }

    void workStaysUntilItIsKnowinglyDiscarded() {
        abandon("First");
        Driver user;
        awaitOffer(user);
        user.click("Later");
        awaitOffer(user);
        user.answerMessage(QMessageBox::Cancel);
        user.click("Discard…");
        QVERIFY(isRecorded("First"));
        user.answerMessage(QMessageBox::Discard);
        user.click("Discard…");
        QVERIFY(QDir(recoveryFolder()).isEmpty());
    }

    void eachPieceOfWorkGetsAWindow() {
        abandon("First");
        abandon("Second");
        Driver user;
        awaitOffer(user);
        user.click("Recover");
        const QString title = user.workspace.document.title();
        QCoreApplication::processEvents();
        user.click("Recover");
        QCOMPARE(user.workspace.document.title(), title);
        QVERIFY(isRecorded("First") && isRecorded("Second") && abandonedRecords().empty());
    }

    void aFileThatChangedMeanwhileIsNotOverwritten() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("gate.efsm");
        abandon("Mine", path);
        writeFile(path, "efsm 1\n");
        Driver user;
        awaitOffer(user);
        user.click("Recover");
        QTRY_VERIFY(user.shows("has changed on disk"));
        QCOMPARE(user.workspace.document.title(), "Mine");
    }

    void discardingOnCloseLeavesNothing() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.replaceText("Gate", "Mine");
        Driver::waitUntil([] { return isRecorded("Mine"); });
        user.answerMessage(QMessageBox::Discard);
        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(QDir(recoveryFolder()).isEmpty());
    }
};

PATHFRONT_SUITE(RecoveryTest)

} // namespace pathfront::testing

#include "recovery_test.moc"
