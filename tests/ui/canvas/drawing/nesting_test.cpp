#include "core/edit/blocks.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"
#include "tests/ui/canvas/drawing/canvas_fixture.h"
#include "ui/canvas/drawing/grip.h"
#include "ui/diagram/layout/room.h"
#include "ui/diagram/painting/large_titles.h"

#include <QRandomGenerator>

namespace pathfront::testing {

constexpr const char* kPlacedChart = "efsm 1\ninput go\nstate Off initial\n"
                                     "state On {\n    state A initial\n    state B\n}\n"
                                     "t1: Off -> On on go\nt2: A -> B on go\n\n"
                                     "layout\nstate Off at (0, 0)\nstate A at (300, 0)\nstate B at (300, 250)\n";

struct ChartFixture : CanvasFixture {
    explicit ChartFixture(const std::string& text = kPlacedChart) : CanvasFixture(text) {}

    QRectF box(const std::string& name) const { return canvas.diagram()->boxOf(id(name)).value(); }

    QPoint grip(const std::string& name) const { return canvas.clickPoint(id(name)).value(); }

    /// Both in the text and on screen.
    bool holds(const std::string& outer, const std::string& inner) const {
        return document.syntax()->find(id(inner))->parent == id(outer) && box(outer).contains(box(inner));
    }
};

class NestingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aStateIsDraggedInAndOutInOneStepEach() {
        ChartFixture user;
        user.drag(user.at("Off"), user.onScreen({270, 70}));
        QVERIFY2(user.holds("On", "Off") && user.text().contains("state On initial {"), qPrintable(user.text()));
        QVERIFY(!user.box("Off").intersects(user.box("A")));
        user.drag(user.at("A"), user.onScreen({0, 0}));
        QVERIFY2(user.text().contains("    state B initial\n    state Off\n}\nstate A\n"), qPrintable(user.text()));
        QVERIFY(!user.box("On").intersects(user.box("A")));
        QCOMPARE(user.selection.single(), user.id("A"));
        user.document.undo(2);
        QCOMPARE(user.text(), kPlacedChart);
    }

    void aContainerGrowsWithAShortDragOrWithShift() {
        ChartFixture user;
        user.drag(user.at("B"), user.onScreen({user.box("On").left() - 30, 250}));
        QVERIFY(user.holds("On", "B"));
        user.click({3, 3});
        user.hold({user.at("B"), user.at("B") + QPoint(0, -20)});
        QTest::mouseEvent(QTest::MouseMove, user.canvas.windowHandle(), Qt::NoButton, Qt::ShiftModifier,
                          user.onScreen({30, 250}));
        QTest::mouseRelease(user.canvas.windowHandle(), Qt::LeftButton, Qt::ShiftModifier, user.onScreen({30, 250}));
        QVERIFY(user.holds("On", "B") && user.centreOf("B").x() < 50);
    }

    void aStateDroppedOnAnotherGoesInsideItAndOutAgainByKeys() {
        ChartFixture user;
        user.drag(user.at("B"), user.at("Off"));
        QVERIFY(user.holds("Off", "B"));
        user.press(Qt::Key_M);
        user.enter("On");
        QVERIFY2(user.holds("On", "B") && user.text().contains("state Off initial\n"), qPrintable(user.text()));
        QVERIFY(!isCrowded(*user.canvas.diagram()));
    }

    void aContainerIsSelectedAndMovedByItsInside() {
        ChartFixture user;
        const QPoint inside = user.onScreen({265, 70});
        user.click(inside);
        QCOMPARE(user.selection.single(), user.id("On"));
        user.drag(inside, inside + QPoint(40, 0));
        QVERIFY(user.centreOf("A").x() > 310);
        QCOMPARE(user.centreOf("B") - user.centreOf("A"), QPointF(0, 250));
    }

    void aContainerIsSelectedByItsEnlargedName() {
        ChartFixture user(
            "efsm 1\nstate Running initial {\n    region R {\n        state A initial\n        state B\n    }\n}\n"
            "\nlayout\nstate A at (0, 0)\nstate B at (6000, 4000)\n");
        const auto titles = largeTitlesOf(*user.canvas.diagram(), user.canvas.zoom());
        QVERIFY(!titles.empty() && titles.front().state == 0);
        const QRectF name = titles.front().box;
        user.click(user.onScreen({name.right() - name.width() / 8, name.bottom() - name.height() / 8}));
        QCOMPARE(user.selection.single(), user.id("Running"));
    }

    void aContainerThatTransitionsEnlargePushesItsNeighbours() {
        ChartFixture user(
            "efsm 1\ninput go\nstate Off initial\nstate On {\n    state A initial\n    state B\n}\n"
            "t1: A -> B on go\n\nlayout\nstate Off at (150, -150)\nstate A at (0, 0)\nstate B at (300, 0)\n");
        const QString before = user.text();
        constexpr int kAdded = 5;
        for (int added = 0; added < kAdded; ++added) {
            QVERIFY(user.canvas.drawing().addTransition(user.id("B"), user.id("A")).isEmpty());
            QVERIFY(user.box("On").top() - user.box("Off").bottom() >= leastGap - 1);
        }
        QVERIFY(user.centreOf("Off").y() < -150);
        user.document.undo(kAdded);
        QCOMPARE(user.text(), before);
    }

    void transitionsCrossBorders() {
        ChartFixture user;
        user.drag(user.rimOf("Off"), user.at("B"));
        user.enter("go");
        user.drag(user.rimOf("Off"), user.onScreen({265, 70}));
        user.enter("go");
        user.press(Qt::Key_H, Qt::ShiftModifier);
        user.drag(user.rimOf("On"), user.at("B"));
        user.enter("go");
        user.press(Qt::Key_L);
        for (const char* line : {"t3: Off -> B on go", "t4: Off -> deep history On on go", "t5: On -> local B on go"}) {
            QVERIFY2(user.text().contains(line), qPrintable(user.text()));
        }
    }

    void groupingIsUndoneByUngrouping() {
        ChartFixture user(placedTriangle);
        user.click(user.at("A"));
        user.click(user.at("B"), Qt::ShiftModifier);
        user.press(Qt::Key_G, Qt::ControlModifier);
        user.enter("Both");
        QVERIFY(user.holds("Both", "A") && user.holds("Both", "B") && user.document.machine());
        user.press(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(user.text().section("layout", 0, 0), QString(placedTriangle).section("layout", 0, 0));
    }

    void collapsingIsStoredAndOpeningAloneIsNot() {
        ChartFixture user;
        user.click(user.grip("On"));
        user.press(Qt::Key_C);
        QVERIFY(!user.canvas.diagram()->boxOf(user.id("A")) && user.text().contains("collapsed"));
        user.drag(user.at("On"), user.at("On") + QPoint(0, 60));
        user.doubleClick(user.at("On"));
        QVERIFY(user.holds("On", "A") && !user.text().contains("collapsed"));
        QCOMPARE(user.centreOf("B") - user.centreOf("A"), QPointF(0, 250));
        const QString text = user.text();
        user.press(Qt::Key_O);
        user.waitForLayout();
        QVERIFY(!user.canvas.diagram()->boxOf(user.id("Off")));
        QCOMPARE(user.text(), text);
        user.doubleClick({40, 400});
        user.enter("C");
        QVERIFY(user.holds("On", "C"));
        user.press(Qt::Key_U);
        user.waitForLayout();
        QVERIFY(!user.box("Off").intersects(user.box("On")));
    }

    void randomGesturesAreOneStepEachAndKeepTheNestingSound() {
        const std::array keys{"G", "Ctrl+Shift+G", "R",     "Shift+N", "C",     "O", "U", "Ctrl+Shift+D", "Del",
                              "H", "Shift+C",      "Right", "M",       "Ctrl+Z"};
        const std::string original = sourceText("models/media-player.efsm");
        ChartFixture user(original);
        QRandomGenerator random(qEnvironmentVariableIntValue("PATHFRONT_MONKEY_SEED"));
        const auto anywhere = [&] {
            const std::vector<ElementId> drawn = readingOrder(user.canvas.diagram()->content());
            return drawn.empty() || random.bounded(4) == 0
                       ? QPoint(random.bounded(900), 60 + random.bounded(690))
                       : user.canvas.clickPoint(drawn[random.bounded(static_cast<int>(drawn.size()))]).value();
        };
        for (int step = 0; step < 250; ++step) {
            const int before = user.document.undoStack().index();
            user.canvas.fit();
            const QPoint place = anywhere();
            if (random.bounded(3) == 0) {
                user.drag(place, anywhere());
            } else {
                user.click(place);
                QTest::keySequence(user.canvas.windowHandle(),
                                   QKeySequence(keys.at(random.bounded(static_cast<int>(keys.size())))));
            }
            if (CanvasFixture::editor() != nullptr) {
                user.press(Qt::Key_Return);
            }
            user.canvas.prompts().dismiss();
            user.waitForLayout();
            QVERIFY(user.document.undoStack().index() <= before + 1);
            const SyntaxTree& tree = *user.document.syntax();
            for (const auto& entry : tree.entries()) {
                const auto inside = statesIn(tree, entry.id);
                const auto initial =
                    std::ranges::count_if(inside, [](const auto* e) { return !(*e)->initial.empty(); });
                QVERIFY2(!entry->broken && initial == (inside.empty() || holdsRegions(tree, entry.id) ? 0 : 1),
                         qPrintable(user.text()));
            }
        }
        QVERIFY(user.document.undoStack().index() > 40);
        user.document.undo(user.document.undoStack().index());
        QCOMPARE(user.document.syntax()->text(), original);
    }

    void aDuplicateStandsBesideItsOriginal() {
        ChartFixture user;
        user.click(user.grip("On"));
        user.press(Qt::Key_R);
        user.enter("Side");
        QVERIFY(user.canvas.drawing().duplicateSelected(user.centreOf("Side")).isEmpty());
        QVERIFY2(user.holds("On", "Side2") && user.text().contains("region Side2"), qPrintable(user.text()));
        user.selection.set({user.id("On")});
        QVERIFY(user.canvas.drawing().duplicateSelected(user.centreOf("On")).isEmpty());
        QVERIFY(user.document.machine() && !user.box("On").intersects(user.box("On2")));
    }

    void aContainerThatIsEmptiedStaysWhereItWas() {
        ChartFixture user;
        const QPointF centre = user.centreOf("On");
        user.click(user.at("A"));
        user.click(user.at("B"), Qt::ShiftModifier);
        user.press(Qt::Key_Delete);
        QVERIFY(user.text().contains("state On\nt1"));
        QVERIFY(QLineF(user.centreOf("On"), centre).length() < 1);
    }
};

PATHFRONT_SUITE(NestingTest)

} // namespace pathfront::testing

#include "nesting_test.moc"
