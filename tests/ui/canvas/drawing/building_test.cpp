#include "tests/support/suite.h"
#include "tests/ui/canvas/drawing/canvas_fixture.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTimer>

namespace pathfront {

using testing::CanvasFixture;

class BuildingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aMachineIsBuiltByMouseFromNothing() {
        CanvasFixture user("efsm 1\n");
        user.doubleClick({200, 200});
        user.enter("Idle");
        user.drag(user.rimOf("Idle"), {600, 500});
        user.enter("Paid");
        user.enter("pay(amount: int in 1..50) [amount > 9] / credit += amount; emit thanks");
        user.press(Qt::Key_Return);
        user.drag(user.rimOf("Paid"), user.at("Idle"));
        user.enter("cancel / credit = 0");
        user.press(Qt::Key_Return);
        user.drag(user.rimOf("Idle"), user.at("Idle"));
        user.enter("cancel");

        QVERIFY2(user.document.machine(), qPrintable(user.text()));
        for (const char* line :
             {"state Idle initial", "t2: Paid -> Idle on cancel / credit = 0", "t3: Idle -> Idle on cancel",
              "var credit: int", "output thanks", "state Paid at (600, 500)"}) {
            QVERIFY2(user.text().contains(line), line);
        }
        QVERIFY(!user.edge("t1").label.intersects(user.edge("t2").label));
        user.document.undo(user.document.undoStack().index());
        QCOMPARE(user.text(), "efsm 1\n");
    }

    void aMachineIsBuiltByKeysFromNothing() {
        CanvasFixture user("efsm 1\n");
        user.press(Qt::Key_N);
        user.enter("Shut");
        user.press(Qt::Key_T);
        user.enter("Open");
        user.enter("push");
        user.press(Qt::Key_Return);
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.selection.single(), user.id("Open"));
        user.press(Qt::Key_F);
        user.press(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(user.selection.single(), user.id("t1"));
        user.press(Qt::Key_F2);
        user.enter("opening");
        QVERIFY(user.text().contains("state Open final") && user.text().contains("opening: Shut -> Open on push"));
        QVERIFY(user.document.problems().empty());
    }

    void selfLoopsBetweenCloseStatesLieOnNothing() {
        CanvasFixture user("efsm 1\nvar credit: int = 0\ninput go\nstate A initial\nstate B\n"
                           "t1: A -> B on go [credit + 25 >= 100] / credit = 0\n"
                           "layout\nstate A at (0, 0)\nstate B at (300, 0)\n");
        for (const char* state : {"A", "A", "A", "B", "B"}) {
            user.click(user.at(state));
            user.press(Qt::Key_T);
            user.enter(state);
            user.enter("go [credit + 25 < 100] / credit += 25");
            QList<QRectF> boxes{*user.canvas.diagram()->boxOf(user.id("A")),
                                *user.canvas.diagram()->boxOf(user.id("B"))};
            for (const EdgeShape& edge : user.canvas.diagram()->edges()) {
                QVERIFY2(std::ranges::none_of(boxes, [&](const QRectF& box) { return box.intersects(edge.label); }),
                         qPrintable(user.text()));
                boxes << edge.label;
            }
        }
        QCOMPARE(user.canvas.diagram()->edges().size(), 6);
        QCOMPARE(user.centreOf("B"), QPointF(300, 0));
    }

    void aRefusedAnswerStaysUntilItIsCorrected() {
        CanvasFixture user(testing::placedTriangle);
        user.doubleClick(user.at("t1"));
        user.enter("go [credit >");
        user.click({5, 5});
        QCOMPARE(CanvasFixture::editor()->text(), "go [credit >");
        QVERIFY(CanvasFixture::editor()->parent()->findChild<QLabel*>()->text().contains("Correct it"));
        QCOMPARE(user.text(), testing::placedTriangle);
        user.press(Qt::Key_End);
        CanvasFixture::type(" 1]");
        user.click({5, 5});
        QVERIFY(!CanvasFixture::editor() && user.text().contains("on go [credit > 1]"));

        user.doubleClick(user.at("A"));
        user.enter("B");
        QVERIFY(CanvasFixture::editor());
        user.press(Qt::Key_Escape);
        QCOMPARE(user.document.undoStack().count(), 1);
    }

    void namesAreCompletedAndNearMissesCorrected() {
        CanvasFixture user(testing::placedTriangle);
        user.doubleClick(user.at("t1"));
        CanvasFixture::type("gi");
        user.press(Qt::Key_Tab);
        CanvasFixture::type(" [cr");
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        user.enter(" > 0] / credti = 1");
        const auto buttons = user.canvas.findChildren<QPushButton*>();
        const auto meant = std::ranges::find(buttons, QString("Use credit"), &QWidget::accessibleName);
        QVERIFY(meant != buttons.end());
        QTest::mouseClick(*meant, Qt::LeftButton);
        QVERIFY(user.text().contains("on giveUp [credit > 0] / credit = 1"));
        QVERIFY(user.canvas.hasFocus());
    }

    void theClipboardCarriesElementsToAnotherWindow() {
        CanvasFixture first(testing::placedTriangle);
        first.click(first.at("A"));
        first.click(first.at("B"), Qt::ShiftModifier);
        first.press(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(first.canvas.diagram()->states().size(), 1);
        CanvasFixture second("efsm 1\n");
        second.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(second.text().contains("A -> B on go") && second.text().contains("input go"));
        QCOMPARE(second.centreOf("B") - second.centreOf("A"), QPointF(400, 0));
        QCOMPARE(second.selection.elements().size(), 3);
        second.press(Qt::Key_Delete);
        QVERIFY(second.canvas.diagram()->states().empty());
    }

    void theContextMenuActsOnWhatWasClicked() {
        CanvasFixture user(testing::placedTriangle);
        QTimer::singleShot(0, [&] {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(user.action("Initial State")).center());
        });
        QContextMenuEvent event(QContextMenuEvent::Mouse, user.at("B"), user.canvas.mapToGlobal(user.at("B")));
        QCoreApplication::sendEvent(&user.canvas, &event);
        QVERIFY(user.text().contains("state A\nstate B initial\n"));
    }

    void findGoesToAnElementOutOfSight() {
        CanvasFixture user(testing::placedTriangle);
        user.canvas.panBy({5000, 0});
        user.press(Qt::Key_F, Qt::ControlModifier);
        user.enter("T2");
        QCOMPARE(user.selection.single(), user.id("t2"));
        QVERIFY(user.canvas.rect().contains(user.at("t2")));
    }
};

PATHFRONT_SUITE(BuildingTest)

} // namespace pathfront

#include "building_test.moc"
