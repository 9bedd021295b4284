#include "tests/support/elements.h"
#include "tests/support/fake_program.h"
#include "tests/support/suite.h"
#include "ui/canvas/view/diagram_view.h"

#include <QPushButton>
#include <QSignalSpy>
#include <QToolButton>
#include <QToolTip>

namespace pathfront {

class DiagramViewTest : public QObject {
    Q_OBJECT

    void open(const std::string& text) {
        tree_ = std::make_shared<const SyntaxTree>(text);
        view_->source().setTree(tree_);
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
        QVERIFY(QSignalSpy(&view_->source(), &DiagramSource::changed).wait(20'000));
    }

    void cleanup() { view_.reset(); }

    void aDragPans() {
        const QPoint start = pointOf("t11");
        const QPoint end = start + QPoint(60, -35);
        QTest::mousePress(view_.get(), Qt::LeftButton, {}, start);
        QTest::mouseMove(view_.get(), end);
        QTest::mouseRelease(view_.get(), Qt::LeftButton, {}, end);
        QCOMPARE(pointOf("t11"), end);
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
        const std::vector<ElementId> path{id("t1"), id("t11")};
        QList<QImage> pictures{plain};
        for (const DiagramMarks& marks : std::vector<DiagramMarks>{{.target = id("t11")},
                                                                   {.path = {id("t1")}},
                                                                   {.path = path},
                                                                   {.path = path, .currentStep = 1},
                                                                   {.selected = {id("t11")}},
                                                                   {.problems = {{id("t11"), {true, {}}}}},
                                                                   {.problems = {{id("t11"), {false, {}}}}}}) {
            view_->setMarks(marks);
            QVERIFY(!pictures.contains(pictureOf("t11")));
            pictures << pictureOf("t11");
        }
        view_->setMarks({});
        QCOMPARE(pictureOf("t11"), plain);
    }

    void theToolTipExplainsAnElementAndItsProblems() {
        view_->setMarks({.problems = {{id("t13"), {true, {"a < b"}}}}});
        QHelpEvent help(QEvent::ToolTip, pointOf("t13"), view_->mapToGlobal(pointOf("t13")));
        QCoreApplication::sendEvent(view_.get(), &help);
        QVERIFY(QToolTip::text().contains("smallCups -= 1"));
        QVERIFY(QToolTip::text().contains("a &lt; b"));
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

    void allActiveStatesAreLit() {
        open(testing::sourceText("models/washer.efsm"));
        QTRY_VERIFY(!view_->isBusy());
        const auto pictures = [&] {
            return QList<QImage>{pictureOf("Wash"), pictureOf("Open"), pictureOf("Paused"),
                                 view_->grab({pointOf("Running"), QSize(4, 4)}).toImage()};
        };
        const QList<QImage> plain = pictures();
        view_->setMarks({.active = {id("Wash"), id("Open")}});
        const QList<QImage> lit = pictures();
        QVERIFY(lit[0] != plain[0] && lit[1] != plain[1] && lit[3] != plain[3]);
        QCOMPARE(lit[2], plain[2]);
    }

    void theBreadcrumbLeadsOutOfAnOpenedState() {
        open(testing::sourceText("models/washer.efsm"));
        QTRY_VERIFY(!view_->isBusy());
        const QRectF before = *view_->diagram()->boxOf(id("Running"));
        const auto click = [&](const QString& text) {
            QTest::qWait(1);
            for (QToolButton* button : view_->findChildren<QToolButton*>()) {
                if (button->isVisible() && button->text() == text) {
                    QTest::mouseClick(button, Qt::LeftButton);
                    return true;
                }
            }
            return false;
        };
        view_->source().open(id("Running"));
        QVERIFY(showsEverything() && view_->clickPoint(id("Wash")) && !view_->clickPoint(id("Idle")));
        QVERIFY(click("Programme"));
        QVERIFY(view_->clickPoint(id("Idle")) && !view_->clickPoint(id("Open")));
        QVERIFY(click("Whole chart"));
        QCOMPARE(*view_->diagram()->boxOf(id("Running")), before);
        QVERIFY(!click("Whole chart"));
        view_->source().open(id("Running"));
        view_->revealClosely(id("Off"));
        QCOMPARE(view_->source().opened(), ElementId(0));
    }

    void onlyTheLatestModelIsShown() {
        const testing::FakeProgram hang("exec sleep 1000");
        const QSignalSpy fallbacks(&view_->source(), &DiagramSource::fellBack);
        view_->source().setArrangeOptions({.helper = {hang.path()}});
        open("efsm 1\nstate Old\n");
        QTest::qWait(50);
        view_->source().setArrangeOptions({});
        open("efsm 1\nstate New\n");
        QTRY_VERIFY(!view_->isBusy());
        QTest::qWait(50);
        QCOMPARE(view_->diagram()->content().states.at(0).name, "New");
        QVERIFY(fallbacks.isEmpty());
    }

    void aSlowLayoutCanBeCancelled() {
        const testing::FakeProgram hang("exec sleep 1000");
        const QSignalSpy fallbacks(&view_->source(), &DiagramSource::fellBack);
        view_->source().setArrangeOptions({.helper = {hang.path()}});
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
