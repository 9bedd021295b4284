#include "tests/support/elements.h"
#include "tests/support/fake_program.h"
#include "tests/support/suite.h"
#include "ui/diagram/diagram_view.h"

#include <QPushButton>
#include <QSignalSpy>
#include <QToolTip>

namespace pathfront {

class DiagramViewTest : public QObject {
    Q_OBJECT

    void open(const std::string& text) {
        tree_ = std::make_shared<const SyntaxTree>(text);
        view_->setTree(tree_);
    }

    ElementId id(const std::string& name) const { return testing::idNamed(*tree_, name); }

    QPoint pointOf(const std::string& name) const { return view_->clickPoint(id(name)).value(); }

    QImage pictureOf(const std::string& name) const {
        return view_->grab(view_->camera().toView(*view_->diagram()->boxOf(id(name))).toRect()).toImage();
    }

    bool showsEverything() const {
        return QRectF(view_->rect()).contains(view_->camera().toView(view_->diagram()->bounds()));
    }

    std::shared_ptr<const SyntaxTree> tree_;
    std::unique_ptr<DiagramView> view_;

private Q_SLOTS:
    void init() {
        view_ = std::make_unique<DiagramView>();
        view_->resize(900, 750);
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
        open(testing::sourceText("models/vending.efsm"));
        QVERIFY(view_->isBusy());
        QVERIFY(QSignalSpy(view_.get(), &DiagramView::ready).wait(20'000));
    }

    void cleanup() { view_.reset(); }

    void clicksNameWhatTheyHit() {
        QSignalSpy transitions(view_.get(), &DiagramView::transitionClicked);
        QSignalSpy states(view_.get(), &DiagramView::stateClicked);
        for (const TransitionContent& transition : view_->diagram()->content().transitions) {
            QTest::mouseClick(view_.get(), Qt::LeftButton, {}, *view_->clickPoint(transition.id));
            QCOMPARE(transitions.takeLast()[0].value<ElementId>(), transition.id);
        }
        const QPointF onEdge = view_->diagram()->edges()[0].curve.controls.last();
        QTest::mouseClick(view_.get(), Qt::LeftButton, {}, view_->camera().toView(onEdge).toPoint());
        QCOMPARE(transitions.takeLast()[0].value<ElementId>(), id("t1"));
        QTest::mouseClick(view_.get(), Qt::LeftButton, {}, pointOf("Paid"));
        QCOMPARE(states.takeLast()[0].value<ElementId>(), id("Paid"));
        QTest::mouseClick(view_.get(), Qt::LeftButton, {}, {2, 2});
        QVERIFY(transitions.isEmpty() && states.isEmpty());
    }

    void aDragPansAndIsNoClick() {
        const QSignalSpy clicks(view_.get(), &DiagramView::transitionClicked);
        const QPoint start = pointOf("t11");
        const QPoint end = start + QPoint(60, -35);
        QTest::mousePress(view_.get(), Qt::LeftButton, {}, start);
        QTest::mouseMove(view_.get(), end);
        QTest::mouseRelease(view_.get(), Qt::LeftButton, {}, end);
        QCOMPARE(pointOf("t11"), end);
        QVERIFY(clicks.isEmpty());
    }

    void theWheelZoomsAtThePointer() {
        const double before = view_->zoom();
        const QPoint anchor = pointOf("Exit");
        QWheelEvent wheel(anchor, anchor, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(view_.get(), &wheel);
        QVERIFY(view_->zoom() > 1.5 * before);
        QVERIFY((pointOf("Exit") - anchor).manhattanLength() <= 2);
    }

    void itKeepsFittingUntilTheUserZooms() {
        QVERIFY(showsEverything());
        view_->resize(500, 400);
        QVERIFY(showsEverything());
        QTest::keyClick(view_.get(), Qt::Key_Plus);
        const double chosen = view_->zoom();
        view_->resize(450, 350);
        QCOMPARE(view_->zoom(), chosen);
        QVERIFY(!showsEverything());
        QTest::keyClick(view_.get(), Qt::Key_0);
        QVERIFY(showsEverything());
    }

    void marksChangeThePictureAndCanBeCleared() {
        const QImage plain = pictureOf("t11");
        view_->setTarget(id("t11"));
        QVERIFY(pictureOf("t11") != plain);
        view_->setTarget(std::nullopt);
        QCOMPARE(pictureOf("t11"), plain);

        view_->setPath({id("t1")});
        const QImage dimmed = pictureOf("t11");
        view_->setPath({id("t1"), id("t11")});
        const QImage numbered = pictureOf("t11");
        view_->setCurrentStep(1);
        QVERIFY(dimmed != plain && numbered != plain && numbered != dimmed && pictureOf("t11") != numbered);
        view_->setPath({});
        QCOMPARE(pictureOf("t11"), plain);
    }

    void theCurrentStepIsBroughtIntoView() {
        for (int i = 0; i < 8; ++i) {
            view_->zoomIn();
        }
        QVERIFY(!view_->rect().contains(pointOf("t1")));
        view_->setPath({id("t1")});
        view_->setCurrentStep(0);
        QVERIFY(view_->rect().contains(pointOf("t1")));
    }

    void hoveringHighlightsAndExplains() {
        const QImage plain = pictureOf("t13");
        QTest::mouseMove(view_->windowHandle(), pointOf("t13"));
        QTRY_COMPARE(view_->cursor().shape(), Qt::PointingHandCursor);
        QVERIFY(pictureOf("t13") != plain);
        QHelpEvent help(QEvent::ToolTip, pointOf("t13"), view_->mapToGlobal(pointOf("t13")));
        QCoreApplication::sendEvent(view_.get(), &help);
        QVERIFY(QToolTip::text().contains("smallCups -= 1"));
    }

    void coloursFollowThePalette() {
        const QColor night(20, 22, 26);
        QPalette palette;
        palette.setColor(QPalette::Base, night);
        palette.setColor(QPalette::Text, Qt::white);
        view_->setPalette(palette);
        QVERIFY(pictureOf("Idle").pixelColor(10, 10).lightness() < 90);
    }

    void aLargeDiagramIsPaintedInTheBackground() {
        std::string text = "efsm 1\n";
        for (int i = 0; i < 100; ++i) {
            text += "state S" + std::to_string(i) + "\n";
        }
        open(text + "layout\nstate S0 at (0, 0)\n");
        QTRY_VERIFY(!view_->isBusy());
        const auto isPainted = [&] {
            const QImage state = pictureOf("S0");
            return state.pixel(state.rect().center()) != view_->palette().base().color().rgb();
        };
        QTRY_VERIFY(isPainted());
    }

    void onlyTheLatestModelIsShown() {
        const testing::FakeProgram hang("exec sleep 1000");
        const QSignalSpy ready(view_.get(), &DiagramView::ready);
        const QSignalSpy fallbacks(view_.get(), &DiagramView::layoutFellBack);
        view_->setArrangeOptions({.helper = {hang.path()}});
        open("efsm 1\nstate Old\n");
        QTest::qWait(50);
        view_->setArrangeOptions({});
        open("efsm 1\nstate New\n");
        QTRY_VERIFY(!view_->isBusy());
        QTest::qWait(50);
        QCOMPARE(view_->diagram()->content().states.at(0).name, "New");
        QCOMPARE(ready.size(), 1);
        QVERIFY(fallbacks.isEmpty());
    }

    void aSlowLayoutCanBeCancelled() {
        const testing::FakeProgram hang("exec sleep 1000");
        const QSignalSpy fallbacks(view_.get(), &DiagramView::layoutFellBack);
        view_->setArrangeOptions({.helper = {hang.path()}});
        open(testing::sourceText("models/atm.efsm"));
        auto* cancel = view_->findChild<QPushButton*>();
        QTRY_VERIFY(cancel->isVisible());
        QTest::mouseClick(cancel, Qt::LeftButton);
        QTRY_COMPARE(fallbacks.size(), 1);
        QVERIFY(fallbacks[0][0].toString().contains("cancelled"));
        QVERIFY(!cancel->isVisible());
        QVERIFY(view_->rect().contains(pointOf("Menu")));
    }
};

PATHFRONT_SUITE(DiagramViewTest)

} // namespace pathfront

#include "diagram_view_test.moc"
