#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/classroom/neighbour_table.h"
#include "ui/classroom/step_through.h"
#include "ui/window/model_page.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QMenuBar>
#include <QSlider>
#include <QTreeView>

namespace pathfront::testing {

class ClassroomTest : public QObject {
    Q_OBJECT

    static const Walk& walkOf(const Driver& user) { return user.find<StepThrough>()->walk(); }

    static void pressUntil(Driver& user, Qt::Key key, const std::function<bool()>& condition) {
        for (int presses = 0; presses < 400 && !condition(); ++presses) {
            user.press(key);
        }
        QVERIFY(condition());
    }

    /// The card's task is open before `task`, and ticked after it.
    static void doCard(Driver& user, const std::function<void()>& task, const QString& button = "Next") {
        QVERIFY(!user.shows("Done."));
        task();
        QVERIFY(user.shows("Done."));
        user.click(button);
    }

private Q_SLOTS:

    void stepsForwardAndBackThroughThePapersExample() {
        Driver user;
        user.click("Step Through the Search");
        QVERIFY(user.shows("The paper starts"));
        QVERIFY(!user.find<QAbstractButton>("Back")->isEnabled());
        user.click("Forward");
        QVERIFY(user.shows("makes 6 neighbours"));
        user.click("Chances");
        QVERIFY(user.shows("90.9%"));
        QTest::keyClick(user.find<QSlider>("Tau"), Qt::Key_Down);
        QVERIFY(user.shows("τ = 3.50"));
        pressUntil(user, Qt::Key_Minus, [&] { return user.shows("16.7%"); });

        user.press(Qt::Key_Right);
        const QStringList moved = walkOf(user).round().neighbours[walkOf(user).round().chosen].variable;
        user.press(Qt::Key_PageDown);
        QVERIFY(user.shows("Round 2"));
        QCOMPARE(walkOf(user).round().parent.variable, moved);
        user.press(Qt::Key_Left);
        QVERIFY(user.shows("Round 1") && user.shows("is drawn"));
        pressUntil(user, Qt::Key_Right, [&] { return user.shows("Restart:"); });

        user.press(Qt::Key_Home);
        user.click("Play");
        Driver::waitUntil([&] { return !walkOf(user).isAtStart(); });
        user.click("Pause");
        user.click("Close");
        QVERIFY(user.shows("Learn how it works"));
    }

    void theDiagramFollowsTheStringOnAModel() {
        Driver user;
        user.openExample("Vending machine");
        user.clickTransition("t8");
        user.press(Qt::Key_F9);
        Driver::waitUntil([&] { return walkOf(user).shape().isModel; });
        QVERIFY(user.find<QComboBox>("Problem")->currentText().contains("t8"));
        pressUntil(user, Qt::Key_Right, [&] { return !walkOf(user).round().parent.path.empty(); });
        QCOMPARE(user.workspace.highlight.path(), walkOf(user).round().parent.path);

        user.click("Rank");
        const Round& round = walkOf(user).round();
        const auto other =
            std::ranges::find_if(round.neighbours, [&](const auto& m) { return m.path != round.parent.path; });
        QVERIFY(other != round.neighbours.end());
        auto* neighbourTable = user.find<NeighbourTable>();
        const QRectF row = neighbourTable->rowOf(static_cast<int>(other - round.neighbours.begin()));
        QTest::mouseClick(neighbourTable, Qt::LeftButton, {}, row.center().toPoint());
        QCOMPARE(user.workspace.highlight.path(), other->path);

        user.press(Qt::Key_F9);
        QVERIFY(user.workspace.highlight.path().empty());
        user.replaceText("state Start initial", "state Start");
        user.press(Qt::Key_F9);
        QVERIFY(user.shows("The paper starts"));
    }

    void presentingEnlargesTheTypeAndThenRestoresTheLayout() {
        applyTheme(Theme::System);
        Driver user;
        user.openExample("Vending machine");
        user.press(Qt::CTRL | Qt::Key_E);
        QCoreApplication::processEvents();
        const auto* page = user.find<ModelPage>();
        const auto* run = user.find<QAbstractButton>("Run");
        const QList<int> sizes = page->sizes();
        const double type = run->font().pointSizeF();

        user.press(Qt::Key_F11);
        QVERIFY(user.window.isFullScreen());
        QVERIFY(run->font().pointSizeF() > 1.25 * type);
        QTRY_COMPARE(user.window.menuBar()->height(), 0);
        QVERIFY(!page->arrangement()["text"].toBool());

        user.press(Qt::Key_F11);
        QVERIFY(!user.window.isFullScreen());
        QCOMPARE(run->font().pointSizeF(), type);
        QTRY_VERIFY(user.window.menuBar()->height() > 0);
        QVERIFY(page->arrangement()["text"].toBool());
        QTRY_COMPARE(page->sizes(), sizes);
        QCOMPARE(user.find<QTreeView>()->viewport()->font().pointSizeF(), type);
    }

    void theLessonOnMachinesNoticesEachTask() {
        Driver user;
        user.click("What an EFSM is");
        doCard(user, [&] { user.click("Send create"); });
        doCard(user, [&] { user.click("Send setPrice"); });
        doCard(user, [&] {
            for (int coins = 0; coins < 4 && !user.shows("In Paid"); ++coins) {
                user.click("Send coin");
            }
        });
        doCard(user, [&] { user.click("Send coin"); }, "Finish");
        QVERIFY(!user.shows("Card"));
    }

    void theLessonOnSearchingNoticesEachTask() {
        Driver user;
        user.click("How the search works");
        doCard(user, [&] { user.click("Rank"); });
        doCard(user, [&] {
            user.click("Forward");
            pressUntil(user, Qt::Key_Minus, [&] { return user.shows("τ = 0.75"); });
        });
        Driver::waitUntil([&] { return walkOf(user).shape().isModel; });
        doCard(user, [&] {
            pressUntil(user, Qt::Key_Plus, [&] { return user.shows("τ = 4.00"); });
            pressUntil(user, Qt::Key_Right, [&] { return user.shows("Round 2"); });
        });
        doCard(user, [&] { pressUntil(user, Qt::Key_Right, [&] { return user.shows("Restart:"); }); }, "Finish");
    }

    void theLessonOnChoosingNoticesEachTask() {
        Driver user;
        user.click("How to choose from a front");
        user.waitForDiagram();
        doCard(user, [&] {
            user.clickTransition("t8");
            user.runBriefly();
        });
        doCard(user, [&] { user.clickPoint(0); });
        doCard(user, [&] { user.clickPoint(static_cast<int>(user.find<FrontChart>()->points().size()) - 1); });
        doCard(user, [&] { user.click("Pick"); }, "Finish");
    }

    void aLessonLeavesUnsavedWorkInItsWindow() {
        Driver user;
        user.openExample("Vending machine");
        user.replaceText("COIN = 25", "COIN = 10");
        user.chooseFromMenu({"Classroom", "Lesson 1: What an EFSM is"});
        QVERIFY(user.text().find("COIN = 10") != std::string::npos);
        QVERIFY(!user.shows("Card 1"));
        const QWidgetList windows = QApplication::topLevelWidgets();
        const auto other = std::ranges::find_if(windows, [&](QWidget* window) {
            return window != &user.window && window->isVisible() && qobject_cast<MainWindow*>(window) != nullptr;
        });
        QVERIFY(other != windows.end());
        QVERIFY(std::ranges::any_of((*other)->findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text() == "Card 1 of 4"; }));
        (*other)->close();
    }
};

PATHFRONT_SUITE(ClassroomTest)

} // namespace pathfront::testing

#include "classroom_test.moc"
