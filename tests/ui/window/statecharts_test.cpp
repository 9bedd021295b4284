#include "core/edit/lines.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/canvas/drawing/canvas.h"

#include <QApplication>
#include <QLineEdit>
#include <QTreeView>

namespace pathfront::testing {

class StatechartsTest : public QObject {
    Q_OBJECT

    static ElementId idOf(const Driver& user, std::string_view state) {
        return findDeclared(*user.workspace.document.syntax(), DeclarationKind::State, state)->id;
    }

    static void enter(Driver& user, const QString& text) {
        QTest::keyClicks(QApplication::focusWidget(), text);
        user.press(Qt::Key_Return);
    }

    /// Accepts the offer to declare its new names.
    static void enterCode(Driver& user, const QString& code) {
        enter(user, code);
        if (!user.find<Canvas>()->hasFocus()) {
            user.press(Qt::Key_Return);
        }
    }

    /// Of a state's box, where (0, 0) is its top left corner and (1, 1) its bottom right.
    static QPoint spotOn(const Driver& user, std::string_view state, QPointF share = {0.5, 0.5}) {
        const auto* canvas = user.find<Canvas>();
        const QRectF box = canvas->camera().toView(canvas->diagram()->boxOf(idOf(user, state)).value());
        return canvas->mapTo(&user.window, box.topLeft() + QPointF(box.width() * share.x(), box.height() * share.y()))
            .toPoint();
    }

    static void drag(Driver& user, QPoint from, QPoint to) {
        QTest::mousePress(user.window.windowHandle(), Qt::LeftButton, {}, from);
        QTest::mouseMove(user.window.windowHandle(), (from + to) / 2);
        QTest::mouseMove(user.window.windowHandle(), to);
        QTest::mouseRelease(user.window.windowHandle(), Qt::LeftButton, {}, to);
    }

    static void select(Driver& user, const QString& name) {
        user.press(QKeySequence::Find);
        enter(user, name);
    }

    static void connectByKeys(Driver& user, const QString& source, const QString& target, const QString& label) {
        select(user, source);
        user.press(Qt::Key_T);
        enter(user, target);
        enterCode(user, label);
    }

private Q_SLOTS:

    void aParallelMachineIsDrawnFromNothingAndGetsItsTests() {
        Driver user;
        user.press(QKeySequence::New);
        Driver::waitUntil([&] { return user.workspace.document.isOpen(); });
        user.waitForDiagram();
        const QPoint corner = user.find<Canvas>()->mapTo(&user.window, QPoint());
        for (const auto& [name, spot] : {std::pair("Off", QPoint(90, 80)), {"Idle", {330, 120}}, {"Busy", {90, 400}}}) {
            QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {}, corner + spot);
            enter(user, name);
        }
        QTest::mouseClick(user.window.windowHandle(), Qt::LeftButton, {}, spotOn(user, "Idle"));
        user.press(Qt::CTRL | Qt::Key_G);
        enter(user, "On");
        user.press(Qt::Key_E);
        enterCode(user, "emit lamp");
        drag(user, spotOn(user, "Busy"), spotOn(user, "On", {0.5, 0.97}));
        drag(user, spotOn(user, "Off", {0.15, 0.99}), spotOn(user, "On", {0, 0.5}));
        enterCode(user, "power");
        select(user, "On");
        user.press(Qt::Key_R);
        enter(user, "Door");
        select(user, "State1");
        user.press(Qt::Key_F2);
        enter(user, "Shut");
        connectByKeys(user, "Shut", "Ajar", "pull [!active(Busy)]");
        connectByKeys(user, "Idle", "Busy", "start [active(Shut)]");
        connectByKeys(user, "Busy", "Idle", "after 5s");
        connectByKeys(user, "On", "Off", "power");
        QVERIFY2(user.text().find("state Off initial\nstate On {\n    entry / emit lamp\n"
                                  "    region Region1 {\n        state Idle initial\n        state Busy\n    }\n"
                                  "    region Door {\n        state Shut initial\n        state Ajar\n    }\n}\n\n"
                                  "t1: Off -> On on power\n") != std::string::npos,
                 user.text().c_str());
        QVERIFY2(user.workspace.document.machine(), user.text().c_str());

        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        Driver::waitUntil([&] { return !user.workspace.suite.picks().empty(); });
        std::set<std::string> fired;
        std::set<std::string> states;
        for (const auto& pick : user.workspace.suite.picks()) {
            for (const Step& step : pick.test.trace.steps) {
                fired.insert(step.fired.begin(), step.fired.end());
                states.insert(step.state);
            }
        }
        QCOMPARE(fired, (std::set<std::string>{"t1", "t2", "t3", "t4", "t5"}));
        QVERIFY(states.contains("Busy+Shut") && states.contains("Idle+Ajar"));
    }

    void theSimulatorShowsAllActiveStatesTheirTimersAndTheOrderOfAStep() {
        Driver user;
        user.openExample("Washing machine");
        user.press(Qt::CTRL | Qt::Key_2);
        user.click("Send power");
        QVERIFY(user.shows("In Idle + Closed") && user.shows("begin → Fill+Closed") && !user.shows("jammed"));
        user.click("Send start");
        QCOMPARE(user.column("This step", 0), (QStringList{"exit", "fire", "enter", "enter"}));
        QCOMPARE(user.column("This step", 1), (QStringList{"Idle", "begin", "Running", "Fill"}));
        QCOMPARE(user.column("This step", 2), (QStringList{"", "rinses = 0", "emit lock", "emit valve(true)"}));
        QCOMPARE(user.column("Variables", 0), QStringList{"rinses"});
        QVERIFY(user.shows("Fill active for 0s: noWater in 30s") && user.shows("openDoor: active(Running) is true"));
        for (const char* state : {"On", "Running", "Fill", "Closed"}) {
            QVERIFY(user.find<Canvas>()->marks().active.contains(idOf(user, state)));
        }
        user.click("To the Deadline");
        QVERIFY(user.shows("In Fault + Closed"));
        user.click("Step Back");
        QCOMPARE(user.column("This step", 1).last(), "Fill");
    }

    void dependenceIsExplainedInTheUsersTerms() {
        Driver user;
        user.openExample("Washing machine");
        user.press(Qt::CTRL | Qt::Key_3);
        user.clickTransition("stop");
        user.click("Dependence");
        QTRY_VERIFY(user.column("Influences", 2).contains("raises jammed, which stop waits for"));
        QVERIFY(user.column("Influences", 2).contains("enters or exits a state that resume asks about"));
    }

    void aPathIncludesWhatAnEventForces_data() {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QStringList>("clicks");
        QTest::addColumn<QString>("path");
        const QString raising = "t3: Shut -> Ajar on open / raise opened\n";
        const QString reacting = "t7: Paid -> Idle on opened";
        QTest::newRow("after the click") << raising + reacting << QStringList{"t2", "t3"} << "t2,t3,t7";
        QTest::newRow("on the way") << raising + reacting << QStringList{"t2", "t4"} << "t2,t3,t7,t4";
        QTest::newRow("raised first") << raising + reacting << QStringList{"t2", "t7"} << "t2,t3,t7";
        QTest::newRow("ignored") << raising + reacting << QStringList{"t3", "t2"} << "t3,t2";
        QTest::newRow("guarded") << raising + reacting + " [n > 1]" << QStringList{"t2", "t3"} << "t2,t3";
        QTest::newRow("conditional") << "t3: Shut -> Ajar on open / if (n > 1) { raise opened }\n" + reacting
                                     << QStringList{"t2", "t3"} << "t2,t3";
        QTest::newRow("two regions") << raising + reacting + "\nt8: Ajar -> Shut on opened" << QStringList{"t2", "t3"}
                                     << "t2,t3,t7,t8";
        QTest::newRow("inputless first") << raising + reacting + "\nt8: Ajar -> Shut" << QStringList{"t2", "t3"}
                                         << "t2,t3,t8,t7";
    }

    void aPathIncludesWhatAnEventForces() {
        QFETCH(const QString, rest);
        QFETCH(const QStringList, clicks);
        QFETCH(const QString, path);
        Driver user;
        user.openText("door.efsm", "efsm 1\nvar n: int\ninput coin\ninput open\nevent opened\nstate On initial {\n"
                                   "    region Till {\n        state Idle initial\n        state Paid\n    }\n"
                                   "    region Door {\n        state Shut initial\n        state Ajar\n    }\n}\n"
                                   "t2: Idle -> Paid on coin / n += 1\nt4: Ajar -> Shut after 5s\n" +
                                       rest.toStdString() + '\n');
        user.press(Qt::CTRL | Qt::Key_5);
        for (const QString& transition : clicks) {
            user.clickTransition(transition.toStdString());
        }
        QCOMPARE(user.find<QLineEdit>("Path")->text(), path);
        user.click("Get Data");
        Driver::waitUntil([&] { return user.shows("Found in"); });
    }

    void aPathFollowsRegionsInheritedTransitionsAndHistory() {
        Driver user;
        user.openExample("Washing machine");
        user.press(Qt::CTRL | Qt::Key_5);
        for (const char* transition : {"washed", "hold", "resume"}) {
            user.clickTransition(transition);
        }
        QCOMPARE(user.find<QLineEdit>("Path")->text(), "powerOn,begin,filled,washed,hold,resume");
        QVERIFY(user.shows("ending in Drain + Closed"));
        QCOMPARE(user.column("Next transitions", 0),
                 (QStringList{"powerOff", "rinse", "drained", "stop", "hold", "openDoor"}));
        QCOMPARE(user.column("Next transitions", 1).at(3), "by itself, on jammed");
        user.click("Get Data");
        Driver::waitUntil([&] { return user.shows("Found in"); });
    }
};

PATHFRONT_SUITE(StatechartsTest)

} // namespace pathfront::testing

#include "statecharts_test.moc"
