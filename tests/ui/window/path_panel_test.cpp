#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QTreeView>

namespace pathfront {

using testing::Driver;

class PathPanelTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view kSafe = "efsm 1\n"
                                              "var code: int = 0\n"
                                              "input set(n: int in 0..1000)\n"
                                              "input dial(n: int in 0..1000)\n"
                                              "input knock\n"
                                              "state Blank initial\nstate Shut\nstate Open final\n"
                                              "arm: Blank -> Shut on set [n > 500] / code = n\n"
                                              "wait: Shut -> Shut on knock\n"
                                              "open: Shut -> Open on dial [n == code]\n"
                                              "never: Shut -> Open on set [code < 100]\n";

    static void begin(Driver& user) {
        user.openText("safe.efsm", kSafe);
        QVERIFY(user.workspace.document.machine());
        user.press(Qt::CTRL | Qt::Key_5);
    }

    static QString path(const Driver& user) { return user.find<QLineEdit>("Path")->text(); }

    static void type(Driver& user, const QString& names) {
        QTest::keySequence(user.find<QLineEdit>("Path"), QKeySequence::SelectAll);
        QTest::keyClicks(user.find<QLineEdit>("Path"), names);
        QTest::keyClick(user.find<QLineEdit>("Path"), Qt::Key_Return);
    }

    static void turnTo(const Driver& user, const QString& tabs, int index) {
        QTabBar* bar = user.find<QTabWidget>(tabs)->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    }

private Q_SLOTS:

    void clicksBuildAPathWhoseDataJoinsTheSuite() {
        Driver user;
        begin(user);
        user.clickTransition("open");
        QCOMPARE(path(user), "arm,open");
        QVERIFY(user.shows("Reached open by the shortest way: arm."));
        QCOMPARE(user.workspace.highlight.path().size(), 2);
        QCOMPARE(user.column("Metrics", 1)[0], "2");
        QCOMPARE(user.column("Metrics", 1)[11], "1");

        user.clickTransition("arm");
        QVERIFY(user.shows("no way leads there from Open"));
        QCOMPARE(path(user), "arm,open");

        user.click("Get Data");
        Driver::waitUntil([&] { return user.shows("Found in"); });
        user.click("Add to Suite");
        QCOMPARE(user.workspace.suite.picks().size(), 1);
        QCOMPARE(user.workspace.suite.picks()[0].test.goal, "path arm,open");
        QCOMPARE(user.workspace.suite.picks()[0].test.trace.steps.size(), 2);

        turnTo(user, "About the path", 0);
        QCoreApplication::processEvents();
        QCOMPARE(user.workspace.highlight.path().size(), 2);
        user.press(Qt::CTRL | Qt::Key_1);
        QCoreApplication::processEvents();
        QVERIFY(user.workspace.highlight.path().empty());
    }

    void aDoubleClickRepeatsALoop() {
        Driver user;
        begin(user);
        auto* diagram = user.find<DiagramView>();
        const ElementId loop = user.workspace.document.machine()->model().transitions[1].id;
        QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {},
                           diagram->mapTo(&user.window, diagram->clickPoint(loop).value()));
        QCOMPARE(path(user), "arm,wait,wait");
    }

    void keysAloneBuildIt() {
        Driver user;
        begin(user);
        user.find<QTreeView>("Next transitions")->setFocus();
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Return, Qt::Key_Down, Qt::Key_Return}) {
            user.press(key);
        }
        QCOMPARE(path(user), "arm,wait,open");
        user.press(Qt::ALT | Qt::Key_Left);
        QCOMPARE(path(user), "arm,wait");
        type(user, "arm,opne");
        QVERIFY(user.shows("unknown transition 'opne'"));
        user.click("Clear Path");
        QCOMPARE(path(user), "");
    }

    void itFollowsEditsAndTheirUndoing() {
        Driver user;
        begin(user);
        type(user, "arm,wait,open");
        user.replaceText("wait:", "linger:");
        QCOMPARE(path(user), "arm,linger,open");
        user.replaceText("Shut -> Shut", "Shut -> Blank");
        QCOMPARE(path(user), "arm,linger");
        QVERIFY(user.shows("broken the path at place 3"));
        user.workspace.document.undo();
        QCOMPARE(path(user), "arm,linger,open");
    }

    void guidedNamesTheConflictWhereTheGeneticAlgorithmMustBeStopped() {
        Driver user;
        begin(user);
        type(user, "arm,never");
        user.click("Get Data");
        Driver::waitUntil([&] { return user.shows("Proved infeasible"); });
        QVERIFY(user.find<QPlainTextEdit>("Reason")->toPlainText().contains("code < 100"));

        QTest::keyClick(user.find<QWidget>("Method"), Qt::Key_Down);
        user.click("Get Data");
        user.click("Stop");
        Driver::waitUntil([&] { return user.shows("Stopped after"); });
        QVERIFY(!user.find<QWidget>("Add to Suite")->isEnabled());
    }

    void aCompletePathIsAStart() {
        Driver user;
        begin(user);
        turnTo(user, "Ways to build the path", 1);
        user.click("Find paths");
        Driver::waitUntil([&] { return user.shows("1 path listed"); });
        user.clickRow("Complete paths", 0);
        QTRY_COMPARE(path(user), "arm,wait,wait,wait,open");
    }
};

PATHFRONT_SUITE(PathPanelTest)

} // namespace pathfront

#include "path_panel_test.moc"
