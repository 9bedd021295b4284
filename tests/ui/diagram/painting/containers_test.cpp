#include "tests/support/elements.h"
#include "tests/support/suite.h"
#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/painting/marks.h"
#include "ui/diagram/painting/picture.h"

namespace pathfront {
namespace {

const std::string chartText = R"(efsm 1
state Off initial
state On {
    entry / emit lamp
    region Left {
        state Busy initial {
            state One initial
            state Two final
        }
        state Rest
    }
    region Right { state Only initial }
}
start: Off -> deep history On on go
step: One -> Two on go
done: Busy -> Rest when done
quit: One -> Off on stop
again: Busy -> local One on reset
layout
state Off at (0, -400)
state One at (0, 0)
state Two at (0, 150)
state Rest at (0, 400)
state Only at (500, 0)
)";

} // namespace

class ContainersTest : public QObject {
    Q_OBJECT

    Diagram shown(const std::string& text, const std::string& opened = {}) {
        tree_ = SyntaxTree(text);
        const auto content = std::make_shared<const DiagramContent>(
            readContent(tree_, LabelMode::Whole, {}, opened.empty() ? 0 : id(opened)));
        Placement placement = storedPlacement(tree_);
        fitInUnplaced(*content, placement);
        return {content, placement};
    }

    ElementId id(const std::string& name) const { return testing::idNamed(tree_, name); }

    SyntaxTree tree_;

private Q_SLOTS:

    void containersSurroundTheirContentAndRegionsShareThem() {
        const Diagram diagram = shown(chartText + "state Busy at (9000, 9000)\n");
        const auto box = [&](const char* name) { return *diagram.boxOf(id(name)); };
        QCOMPARE(box("One").center(), QPointF(0, 0));
        QVERIFY(box("Busy").contains(box("One") | box("Two") | box("step") | box("again")));
        QVERIFY(box("Left").contains(box("Busy") | box("Rest")));
        QCOMPARE(box("Left").right(), box("Right").left());
        QCOMPARE(box("Right").bottomRight(), box("On").bottomRight());
        QVERIFY(box("On").right() < 1000);
    }

    void aContainerIsHitByItsHeaderAndNotByItsInside() {
        const Diagram diagram = shown(chartText);
        for (const char* name : {"On", "Left", "Busy", "Two"}) {
            QCOMPARE(diagram.elementAt(*diagram.gripOf(id(name)), 5), id(name));
        }
        QCOMPARE(diagram.elementAt({500, 200}, 5), ElementId(0));
        // From afar, its name reaches further down.
        const QPointF underHeader = diagram.boxOf(id("On"))->topLeft() + QPointF(60, 120);
        QVERIFY(diagram.elementAt(underHeader, 5) != id("On"));
        QCOMPARE(diagram.elementAt(underHeader, 5, 0.1), id("On"));
        QCOMPARE(diagram.containerAt({500, 200}), id("Right"));
        QCOMPARE(diagram.containerAt({0, 0}), id("Busy"));
        QCOMPARE(diagram.containerAt({0, 0}, {id("Busy")}), id("Left"));
        QCOMPARE(diagram.containerAt({0, -400}), ElementId(0));
    }

    void aPictureSaysWhatUmlDoes() {
        const QByteArray svg = pictureOf(shown(chartText), PictureFormat::Svg);
        for (const char* text :
             {">entry<", ">/ emit lamp<", ">H*<", ">when done<", ">local<", ">Right<", "stroke-dasharray"}) {
            QVERIFY2(svg.contains(text), text);
        }
    }

    void aCollapsedStateStandsForWhatItHides() {
        const Diagram diagram = shown(chartText + "state Busy at (0, 80) collapsed\n");
        const DiagramContent& content = diagram.content();
        for (const char* name : {"One", "step", "again"}) {
            QVERIFY(!diagram.boxOf(id(name)));
            QCOMPARE(content.shownAs(id(name)), id("Busy"));
        }
        QCOMPARE(content.states[content.transition(id("quit"))->source].id, id("Busy"));
        QCOMPARE(diagram.boxOf(id("Busy"))->center(), QPointF(0, 80));
        QCOMPARE(diagram.placement().centres.at(id("Two")), QPointF(0, 150));
        const auto sum = [&](Shade step, Shade again) {
            return marksOfHidden({.shading = {{{id("step"), step}, {id("again"), again}}, {}}}, content)
                .shading.shades.at(id("Busy"));
        };
        QCOMPARE(sum(Shade::Done, Shade::Missing), Shade::Partial);
        QCOMPARE(sum(Shade::Done, Shade::Excluded), Shade::Done);
        QCOMPARE(sum(Shade::Related, Shade::Key), Shade::Key);
    }

    void anOpenedStateShowsWhereItsTransitionsLead() {
        const Diagram diagram = shown(chartText + "state Busy at (0, 80) collapsed\n", "Busy");
        QCOMPARE(diagram.states().size(), 3U);
        QVERIFY(!diagram.boxOf(id("start")));
        QCOMPARE(diagram.content().transition(id("quit"))->text.note, "to Off");
        QVERIFY(!diagram.boxOf(id("quit"))->intersects(diagram.states()[0]));
        QVERIFY(!diagram.boxOf(id("quit"))->intersects(*diagram.boxOf(id("done"))));
        QVERIFY(grown(*diagram.boxOf(id("quit")), 1).contains(diagram.edgeOf(id("quit")).tip));
    }

    void everyPrefixOfAChartHasADiagram() {
        for (std::size_t length = 0; length < chartText.size(); length += 3) {
            for (const std::string& text :
                 {chartText.substr(0, length),
                  chartText.substr(0, length) + chartText.substr(std::min(length + 25, chartText.size()))}) {
                const Diagram diagram = shown(text);
                for (int i = 0; i < std::ssize(diagram.states()); ++i) {
                    QVERIFY(diagram.isPlaced(i));
                }
                QVERIFY(std::isfinite(diagram.bounds().width()));
            }
        }
    }

    void blocksThatNeverCloseNestOnlySoDeep() {
        std::string text = "efsm 1\n";
        for (int i = 0; i < 300; ++i) {
            text += "state S" + std::to_string(i) + " {\n";
        }
        const DiagramContent content = readContent(SyntaxTree(text), LabelMode::Whole);
        QCOMPARE(content.states.size(), 300U);
        QVERIFY(content.states.back().parent <= 100);
    }
};

PATHFRONT_SUITE(ContainersTest)

} // namespace pathfront

#include "containers_test.moc"
