#include "core/io/files.h"
#include "tests/support/bad_disks.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"

#include <QDir>

namespace pathfront::testing {

class SavingTest : public QObject {
    Q_OBJECT

    static QString openAndEdit(Driver& user) {
        user.openText("gate.efsm", kGateModel);
        user.replaceText("Gate", "Mine");
        return user.workspace.document.path();
    }

    static std::string titled(const char* title) {
        return QString::fromStdString(std::string(kGateModel)).replace("Gate", title).toStdString();
    }

private Q_SLOTS:

    void changesOnlyWhatWasEdited() {
        Driver user;
        user.openText("odd.efsm", "\xEF\xBB\xBF// mine\r\nefsm 1\r\n\tstate  A initial // first\r\nt: A -> [");
        user.replaceText("first", "second");
        QVERIFY(user.window.isWindowModified());
        user.press(QKeySequence::Save);
        QVERIFY(!user.window.isWindowModified());
        QCOMPARE(readFile(user.folder.filePath("odd.efsm")),
                 "\xEF\xBB\xBF// mine\r\nefsm 1\r\n\tstate  A initial // second\r\nt: A -> [");
        user.press(QKeySequence::Undo);
        QVERIFY(user.window.isWindowModified());
        user.press(Qt::CTRL | Qt::Key_Y);
        QVERIFY(!user.window.isWindowModified());
    }

    void newAndBundledModelsAskForAName() {
        Driver user;
        user.click("New Model");
        QVERIFY(user.window.windowTitle().startsWith("Untitled"));
        user.answerFileDialog(user.folder.filePath("fresh"));
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(user.folder.filePath("fresh.efsm")), "efsm 1\n");

        user.press(Qt::ALT | Qt::Key_Home);
        user.openExample("ATM");
        user.answerFileDialog(user.folder.filePath("mine.efsm"));
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(user.folder.filePath("mine.efsm")), readFile(":/models/atm.efsm"));
        QVERIFY(user.window.windowTitle().startsWith("mine.efsm"));
        QCOMPARE(user.preferences.recentFiles().first(), user.folder.filePath("mine.efsm"));
    }

    void takesInAFieldThatIsBeingTyped() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_1);
        auto* title = user.find<QWidget>("Title");
        title->setFocus();
        user.press(Qt::Key_End);
        QTest::keyClicks(QApplication::focusWidget(), "way");
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(user.workspace.document.path()), titled("Gateway"));
    }

    void takesInANameThatIsBeingTypedOnTheCanvas() {
        Driver user;
        user.openText("fresh.efsm", "efsm 1\n");
        user.press(Qt::Key_N);
        QTest::keyClicks(QApplication::focusWidget(), "Idle");
        user.press(QKeySequence::Save);
        QVERIFY(readFile(user.workspace.document.path()).find("state Idle") != std::string::npos);
    }

    void asksBeforeDiscarding() {
        Driver user;
        openAndEdit(user);
        for (const QKeySequence& keys : QList<QKeySequence>{QKeySequence::New, Qt::Key_F5, Qt::CTRL | Qt::Key_W}) {
            user.answerMessage(QMessageBox::Cancel);
            user.press(keys);
        }
        QCOMPARE(user.messages.size(), 3);
        QCOMPARE(user.workspace.document.title(), "Mine");
        user.answerMessage(QMessageBox::Save);
        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(!user.window.isVisible());
        QCOMPARE(readFile(user.workspace.document.path()), user.text());
    }

    void lackOfSpaceLosesNothing() {
        Driver user;
        const QString path = openAndEdit(user);
        {
            const FullDisk full(100);
            user.answerMessage(QMessageBox::Ok);
            user.press(QKeySequence::Save);
            Driver::waitUntil([&] { return user.shows("would not survive a crash"); });
        }
        QVERIFY2(user.messages.value(0).contains("gate.efsm': File too large"), qPrintable(user.messages.value(0)));
        QCOMPARE(readFile(path), kGateModel);
        QCOMPARE(QDir(user.folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList("gate.efsm"));
        QVERIFY(user.window.isWindowModified());
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(path), user.text());
    }

    void aCleanModelFollowsItsFile() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        for (const char* title : {"Renamed", "Renamed again"}) {
            user.write("gate.efsm", titled(title));
            QTRY_COMPARE(user.workspace.document.title(), title);
        }
        QFile file(user.workspace.document.path());
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(titled("In place").c_str());
        file.close();
        QTRY_COMPARE(user.workspace.document.title(), "In place");
        QVERIFY(!user.window.isWindowModified());
    }

    void aDeletedFileLeavesUnsavedWork() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        QVERIFY(QFile::remove(user.workspace.document.path()));
        QTRY_VERIFY(user.shows("deleted or moved"));
        QVERIFY(user.window.isWindowModified());
        user.write("gate.efsm", titled("Back"));
        QTRY_COMPARE(user.workspace.document.title(), "Back");
        QVERIFY(!user.window.isWindowModified() && !user.shows("deleted or moved"));
    }

    void anEditedModelAsksWhichToKeep() {
        Driver user;
        const QString path = openAndEdit(user);
        user.write("gate.efsm", titled("Theirs"));
        QTRY_VERIFY(user.shows("has changed on disk"));
        QCOMPARE(user.workspace.document.title(), "Mine");
        user.click("Reload");
        QCOMPARE(user.workspace.document.title(), "Theirs");
        user.press(QKeySequence::Undo);
        QCOMPARE(user.workspace.document.title(), "Mine");

        user.write("gate.efsm", titled("Theirs again"));
        QTRY_VERIFY(user.shows("has changed on disk"));
        user.click("Keep Mine");
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(path), user.text());
    }

    void savingAsksBeforeReplacingAChangeNotYetNoticed() {
        Driver user;
        const QString path = openAndEdit(user);
        user.write("gate.efsm", titled("Theirs"));
        user.answerMessage(QMessageBox::Cancel);
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(path), titled("Theirs"));
        user.answerMessage(QMessageBox::Yes);
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(path), user.text());
    }

    void aNewerFormatIsRefusedByName() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.answerMessage(QMessageBox::Ok);
        user.window.open(user.write("future.efsm", "efsm 2\nregion R\n"));
        QTRY_VERIFY(user.messages.value(0).contains("future.efsm' is in format version 2"));

        const QString path = user.write("gate.efsm", "efsm 3\n");
        QTRY_VERIFY(user.shows("format version 3"));
        QCOMPARE(user.text(), kGateModel);
        user.answerMessage(QMessageBox::Cancel);
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(path), "efsm 3\n");
    }
};

PATHFRONT_SUITE(SavingTest)

} // namespace pathfront::testing

#include "saving_test.moc"
