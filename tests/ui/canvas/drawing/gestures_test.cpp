#include "tests/support/suite.h"
#include "tests/ui/canvas/drawing/canvas_fixture.h"
#include "ui/canvas/drawing/minimap.h"

namespace pathfront {

class GesturesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<testing::CanvasFixture> user_;

private Q_SLOTS:

    void init() { user_ = std::make_unique<testing::CanvasFixture>(testing::placedTriangle); }

    void cleanup() { user_.reset(); }

    void aClickSelectsAndTargets() {
        user_->click(user_->onScreen({100, 0}));
        QCOMPARE(user_->selection.single(), user_->id("t1"));
        QCOMPARE(user_->highlight.target(), user_->id("t1"));
        user_->click(user_->at("C"));
        QCOMPARE(user_->selection.single(), user_->id("C"));
        user_->click({3, 3});
        QVERIFY(user_->selection.elements().empty());
        QVERIFY(!user_->document.isModified());
    }

    void aDragSnapsAndIsOneStep() {
        const Camera camera = user_->canvas.camera();
        user_->drag(user_->at("C"), user_->onScreen({397, 213}));
        QVERIFY(user_->text().contains("state C at (400, 210)"));
        QCOMPARE(user_->document.undoStack().count(), 1);
        QCOMPARE(user_->canvas.camera(), camera);
        user_->drag(user_->at("C"), user_->onScreen({397, 213}), Qt::AltModifier);
        QVERIFY(lengthOf(user_->centreOf("C") - QPointF(397, 213)) < 1.5);
    }

    void escapeCancelsADrag() {
        user_->hold({user_->at("C"), {450, 700}});
        user_->press(Qt::Key_Escape);
        QTest::mouseRelease(user_->canvas.windowHandle(), Qt::LeftButton, {}, {450, 700});
        QCOMPARE(user_->text(), testing::placedTriangle);
    }

    void aBandSelectsWhatThenMovesTogether() {
        user_->drag(user_->onScreen({-90, -70}), user_->onScreen({450, 40}));
        QCOMPARE(user_->selection.elements(), (std::set{user_->id("A"), user_->id("B"), user_->id("t1")}));
        user_->drag(user_->at("A"), user_->onScreen({0, -50}));
        user_->press(Qt::Key_Right);
        user_->press(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(user_->centreOf("B"), QPointF(411, -50));
        QCOMPARE(user_->centreOf("C"), QPointF(200, 250));
        QCOMPARE(user_->document.undoStack().count(), 2);
    }

    void statesAreAligned() {
        user_->drag(user_->at("C"), user_->onScreen({120, 150}));
        user_->press(Qt::Key_A, Qt::ControlModifier);
        user_->action("Space Evenly Across")->trigger();
        QCOMPARE(user_->centreOf("C"), QPointF(200, 150));
        user_->action("Bottoms")->trigger();
        QCOMPARE(user_->centreOf("A"), QPointF(0, 150));
    }

    void eitherEndIsReconnected() {
        user_->click(user_->at("t1"));
        user_->drag(user_->onScreen(user_->edge("t1").tip), user_->at("C"));
        QVERIFY(user_->text().contains("t1: A -> C on go"));
        user_->drag(user_->onScreen(user_->edge("t1").curve.controls.first()), user_->at("B"));
        QVERIFY(user_->text().contains("t1: B -> C on go"));
        QVERIFY(!user_->edge("t1").label.intersects(user_->edge("t2").label));
    }

    void anEdgeIsBentAndItsLabelMoved() {
        user_->drag(user_->onScreen({100, 0}), user_->onScreen({100, -80}));
        QVERIFY(user_->text().contains("transition t1 via (100, -80)"));
        QVERIFY(!user_->edge("t1").leaderFoot());
        user_->drag(user_->at("t1"), user_->onScreen({200, 90}));
        QVERIFY(lengthOf(user_->centreOf("t1") - QPointF(200, 90)) < 2);
        QVERIFY(user_->edge("t1").leaderFoot());
        user_->doubleClick(user_->onScreen({100, -80}));
        QCOMPARE(user_->text(), testing::placedTriangle);
        user_->press(Qt::Key_Up, Qt::AltModifier);
        QVERIFY(user_->text().contains("transition t1 via"));
        user_->press(Qt::Key_S);
        QCOMPARE(user_->text(), testing::placedTriangle);
    }

    void theMinimapLeadsBack() {
        auto* minimap = user_->canvas.findChild<Minimap*>();
        QVERIFY(!minimap->isVisible());
        user_->canvas.panBy({3000, 0});
        user_->click(minimap->geometry().center());
        QVERIFY(user_->canvas.rect().contains(user_->at("A")));
    }
};

PATHFRONT_SUITE(GesturesTest)

} // namespace pathfront

#include "gestures_test.moc"
