#include "tests/support/fake_program.h"
#include "tests/support/suite.h"
#include "tests/ui/canvas/drawing/canvas_fixture.h"

#include <QClipboard>
#include <QGuiApplication>

namespace pathfront {

using testing::CanvasFixture;

class SteadinessTest : public QObject {
    Q_OBJECT

    /// The middle of every state, and every edge's curve and label.
    static QPolygonF pictureOn(const CanvasFixture& user) {
        QPolygonF points;
        for (const QRectF& state : user.canvas.diagram()->states()) {
            points << state.center();
        }
        for (const EdgeShape& edge : user.canvas.diagram()->edges()) {
            points << edge.curve.controls << edge.label.center();
        }
        return points;
    }

    const std::string vending_ = testing::sourceText("models/vending.efsm");

private Q_SLOTS:

    void theFirstMoveStoresEverythingAndUndoesToTheSamePicture() {
        CanvasFixture user(vending_);
        const QPolygonF before = pictureOn(user);
        QVERIFY(!user.document.isModified());
        user.drag(user.at("Exit"), user.at("Exit") + QPoint(40, 30));
        QVERIFY(user.document.syntax()->text().starts_with(vending_));
        QVERIFY(pictureOn(user) != before);
        QCOMPARE(pictureOn(CanvasFixture(user.document.syntax()->text())), pictureOn(user));
        user.document.undo();
        QCOMPARE(user.document.syntax()->text(), vending_);
        QCOMPARE(pictureOn(user), before);
    }

    void commandsReturnToTheCanvasWhenAFieldGoes() {
        CanvasFixture user(testing::placedTriangle);
        user.click(user.at("A"));
        auto field = std::make_unique<QLineEdit>(&user.canvas);
        field->show();
        field->setFocus();
        QVERIFY(!user.action("Delete")->isEnabled());
        field.reset();
        user.canvas.setFocus();
        QTRY_VERIFY(user.action("Delete")->isEnabled());
    }

    void copyingDuringTheFirstLayoutDoesNothing() {
        CanvasFixture user(testing::placedTriangle);
        auto field = std::make_unique<QLineEdit>(&user.canvas);
        field->show();
        field->setFocus();
        const auto tree = std::make_shared<const SyntaxTree>(vending_);
        user.document.replace({{}, tree, std::make_shared<CompileResult>(compileAndCheck(*tree))});
        field.reset();
        user.canvas.setFocus();
        QGuiApplication::clipboard()->setText("kept");
        QVERIFY(user.canvas.diagram() == nullptr);
        user.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "kept");
    }

    void halfTypedLinesMoveNothing() {
        for (const bool stored : {false, true}) {
            CanvasFixture user(vending_);
            if (stored) {
                user.drag(user.at("Exit"), user.at("Exit") + QPoint(40, 30));
            }
            const QPolygonF before = pictureOn(user);
            const QPointF paid = user.centreOf("Paid");
            const QPointF label = user.centreOf("t11");
            user.retype("t11:", "t111:");
            QCOMPARE(user.centreOf("t111"), label);
            user.retype("state Paid", "state Pai");
            QCOMPARE(user.centreOf("Pai"), paid);
            user.retype("state Pai", "stat Paid");
            user.retype("t111:", "t11:");
            user.retype("stat Paid\n", "state Paid // again\n");
            QCOMPARE(pictureOn(user), before);
        }
    }

    void autoLayoutIsOneStepAndCanBeCancelled() {
        CanvasFixture user(testing::placedTriangle);
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.waitForLayout();
        QVERIFY(user.centreOf("A").y() < user.centreOf("B").y());
        user.document.undo();
        QCOMPARE(user.text(), testing::placedTriangle);

        const testing::FakeProgram hang("exec sleep 1000");
        user.canvas.source().setArrangeOptions({.helper = {hang.path()}});
        user.action("Left to Right")->trigger();
        QVERIFY(user.canvas.isBusy());
        user.press(Qt::Key_Escape);
        QTest::qWait(100);
        QVERIFY(!user.canvas.isBusy());
        QCOMPARE(user.text(), testing::placedTriangle);
    }

    void theLabelModeLeavesStoredStatesAlone() {
        CanvasFixture user(testing::placedTriangle);
        const double width = user.edge("t1").label.width();
        user.action("Names Only")->trigger();
        user.waitForLayout();
        QVERIFY(user.edge("t1").label.width() < width);
        QCOMPARE(user.centreOf("C"), QPointF(200, 250));
        QVERIFY(!user.document.isModified());
    }

    void problemsAndTheSimulatedStateAreMarked() {
        CanvasFixture user(testing::placedTriangle);
        user.retype("B on go", "B on go [missing]");
        QVERIFY(user.canvas.marks().problems.at(user.id("t1")).isError);
        const QImage plain = user.canvas.grab().toImage();
        user.highlight.setStates({user.id("B")});
        const QPoint inside = user.at("B") + QPoint(30, 0);
        QVERIFY(plain.pixelColor(inside) != user.canvas.colours().accent);
        QCOMPARE(user.canvas.grab().toImage().pixelColor(inside), user.canvas.colours().accent);
    }

    void theCurrentStepIsBroughtIntoView() {
        CanvasFixture user(testing::placedTriangle);
        user.canvas.panBy({3000, 0});
        user.highlight.setPath({user.id("t1")});
        user.highlight.setStep(0);
        QVERIFY(user.canvas.rect().contains(user.at("t1")));
    }
};

PATHFRONT_SUITE(SteadinessTest)

} // namespace pathfront

#include "steadiness_test.moc"
