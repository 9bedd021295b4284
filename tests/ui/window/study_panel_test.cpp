#include "core/io/files.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"

#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QProgressBar>
#include <QTabBar>
#include <QTabWidget>

namespace pathfront {

using testing::Driver;

class StudyPanelTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view kGate = "efsm 1\ninput push(n: int in 0..9)\nstate Shut initial\nstate Open\n"
                                              "t1: Shut -> Open on push [n == 4]\nt2: Open -> Shut on push\n";

    static void begin(Driver& user) {
        user.openText("gate.efsm", kGate);
        user.press(Qt::CTRL | Qt::Key_6);
        QTest::keyClick(user.find<QComboBox>("Models"), Qt::Key_Down);
    }

    static void waitFor(const Driver& user, const QString& text) {
        Driver::waitUntil([&] { return user.shows(text); });
    }

private Q_SLOTS:

    void aStudyIsShownAndOfferedForSavingOnClosing() {
        Driver user;
        begin(user);
        user.click("Run Study");
        waitFor(user, "Finished fronts (quick)");
        QVERIFY(user.find<QWidget>("Figure"));
        QTest::keyClick(user.find<QComboBox>("Result"), Qt::Key_End);
        QVERIFY(user.column("Table", 0).contains("gate"));
        user.click("Enlarge");
        QCOMPARE(user.find<QDialog>()->findChild<QComboBox*>()->currentIndex(),
                 user.find<QComboBox>("Result")->count() - 1);
        QTest::keyClick(user.find<QDialog>(), Qt::Key_Escape);

        user.answerMessage(QMessageBox::Cancel);
        QVERIFY(!user.window.close());
        user.answerMessage(QMessageBox::Save);
        user.answerFileDialog(user.folder.filePath("results"));
        QVERIFY(user.window.close());
        QVERIFY(readFile(user.folder.filePath("results/runs.csv")).find("gate") != std::string::npos);
        QVERIFY(!QDir(user.folder.filePath("results")).entryList({"*.svg"}).isEmpty());
    }

    void aStoppedStudyResumes() {
        Driver user;
        begin(user);
        QTest::keyClick(user.find<QComboBox>("Models"), Qt::Key_Up);
        user.click("Run Study");
        const auto* progress = user.find<QProgressBar>("Study progress");
        Driver::waitUntil([&] { return progress->value() > 0; });
        user.click("Stop Study");
        waitFor(user, "Stopped fronts");
        const int done = progress->value();
        user.click("Resume");
        QCOMPARE(progress->value(), done);
        Driver::waitUntil([&] { return progress->value() > done; });
    }

    void aFullStudyIsNotReplacedUnasked() {
        Driver user;
        begin(user);
        QTest::keyClick(user.find<QWidget>("Quick"), Qt::Key_Space);
        QTest::keyClick(user.find<QWidget>("mgeo"), Qt::Key_Space);
        user.click("Run Study");
        waitFor(user, "Finished fronts:");
        user.answerMessage(QMessageBox::Cancel);
        user.click("Run Study");
        QCOMPARE(user.messages.size(), 1);
        QVERIFY(user.shows("Finished fronts:"));
    }

    void aCostStudyPredictsForThePathTab() {
        Driver user;
        begin(user);
        QTest::keyClick(user.find<QComboBox>("Study"), Qt::Key_End);
        user.click("Run Study");
        waitFor(user, "Finished cost");
        user.press(Qt::CTRL | Qt::Key_5);
        user.clickTransition("t1");
        QVERIFY(user.shows("by your cost study"));
    }

    void itSaysWhatKeepsItFromRunning() {
        Driver user;
        begin(user);
        QTest::keyClick(user.find<QWidget>("mgeo"), Qt::Key_Space);
        QTest::keyClick(user.find<QWidget>("guided"), Qt::Key_Space);
        QVERIFY(user.shows("Tick at least one algorithm"));
        QVERIFY(!user.find<QWidget>("Run Study")->isEnabled());
        QTest::keyClick(user.find<QWidget>("random"), Qt::Key_Space);
        QTest::keyClick(user.find<QComboBox>("Models"), Qt::Key_Down);
        user.answerFileDialog(user.write("broken.efsm", "efsm 1\nt1: A -> B\n"));
        user.click("Choose models");
        user.click("Run Study");
        waitFor(user, "broken.efsm: the model has errors");
    }

    void everyTabFitsASmallScreen() {
        Driver user;
        begin(user);
        auto* panels = user.find<QTabWidget>("Panels");
        panels->setTabText(3, "Suite (12 to review)");
        QCoreApplication::processEvents();
        const QTabBar* bar = panels->tabBar();
        QCOMPARE_LE(bar->sizeHint().width(), panels->width());
        QCOMPARE(user.window.size(), QSize(1366, 700));
    }
};

PATHFRONT_SUITE(StudyPanelTest)

} // namespace pathfront

#include "study_panel_test.moc"
