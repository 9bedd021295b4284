#include "tests/support/elements.h"
#include "tests/support/suite.h"
#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/painting/diagram.h"

namespace pathfront {
namespace {

const std::string triangleText = "efsm 1\nstate A initial\nstate B\nstate C\n"
                                 "a: A -> B on go [x > 1]\nb: A -> B on go\nc: B -> A on back / x = 0\n"
                                 "d: B -> B on stay\ne: B -> B on wait\nf: B -> B on rest\ng: A -> C on leave\n"
                                 "layout\nstate A at (0, 0)\n";

Diagram storedDiagram(const SyntaxTree& tree) {
    const auto content = std::make_shared<const DiagramContent>(readContent(tree, LabelMode::Whole));
    Placement placement = storedPlacement(tree);
    fitInUnplaced(*content, placement);
    return {content, placement};
}

} // namespace

class DiagramGeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void storedPlacesAndRoutesAreHonoured() {
        const SyntaxTree tree(triangleText +
                              "state B at (400, -20)\ntransition a via (90, 80) (300, 95) label (5, 600)\n");
        const Diagram diagram = storedDiagram(tree);
        QCOMPARE(diagram.states()[1].center(), QPointF(400, -20));
        QCOMPARE(diagram.edges()[0].label.center(), QPointF(5, 600));
        QVERIFY(diagram.edges()[0].curve.distanceTo({90, 80}, 1) < 0.01);
        QVERIFY(diagram.edges()[0].curve.distanceTo({300, 95}, 1) < 0.01);
    }

    void unplacedStatesFitInAroundTheOthers() {
        const Diagram diagram = storedDiagram(SyntaxTree(triangleText));
        QCOMPARE(diagram.states()[0].center(), QPointF(0, 0));
        for (std::size_t i = 1; i < 3; ++i) {
            QVERIFY(lengthOf(diagram.states()[i].center()) < 500);
            QVERIFY(!grown(diagram.states()[i], 40).intersects(diagram.states()[i - 1]));
            QVERIFY(!grown(diagram.states()[i], 40).intersects(diagram.states()[0]));
        }
    }

    void loopsAndParallelEdgesStayApartAtAnyAngle() {
        Diagram diagram = storedDiagram(SyntaxTree(triangleText + "state B at (400, 0)\nstate C at (9000, 9000)\n"));
        for (int degrees = 0; degrees < 360; degrees += 15) {
            diagram.place({{{diagram.content().states[1].id, QLineF::fromPolar(450, degrees).p2()}}, {}});
            for (std::size_t i = 0; i < 6; ++i) {
                for (std::size_t j = 0; j < i; ++j) {
                    QVERIFY2(!diagram.edges()[i].label.intersects(diagram.edges()[j].label),
                             qPrintable(QStringLiteral("%1 and %2 at %3°").arg(i).arg(j).arg(degrees)));
                }
            }
        }
    }

    void aDefaultEdgeGoesRoundSelfLoops() {
        const Diagram diagram =
            storedDiagram(SyntaxTree("efsm 1\nstate A\nstate B\nl: A -> A on stay\nt: A -> B on go\n"
                                     "layout\nstate A at (0, 0)\nstate B at (500, 0)\n"));
        for (const QPointF point : diagram.edges()[1].curve.flattened(40)) {
            QVERIFY(!diagram.edges()[0].label.contains(point));
        }
    }

    void movingAStateEqualsStartingAfresh() {
        const SyntaxTree tree(triangleText + "state B at (0, 300)\ntransition a via (0, 40) (150, 150) (0, 240)\n"
                                             "transition d via (0, 400) label (0, 420)\n");
        Diagram moved = storedDiagram(tree);
        QVERIFY(moved.place({{{testing::idNamed(tree, "B"), {100, 350}}}, {}}).contains(testing::idNamed(tree, "a")));
        QCOMPARE(moved.states()[1].center(), QPointF(100, 350));

        const Diagram fresh(std::make_shared<const DiagramContent>(moved.content()), moved.placement());
        for (std::size_t i = 0; i < fresh.edges().size(); ++i) {
            QCOMPARE(moved.edges()[i].curve.controls, fresh.edges()[i].curve.controls);
            QCOMPARE(moved.edges()[i].label, fresh.edges()[i].label);
        }
    }

    void statesOnTopOfEachOtherStillGiveFiniteShapes() {
        const Diagram diagram = storedDiagram(
            SyntaxTree(triangleText + "state B at (0, 0)\nstate C at (0, 0)\ntransition a via (0, 0) (0, 0)\n"));
        for (const EdgeShape& edge : diagram.edges()) {
            for (const QPointF point : edge.curve.controls) {
                QVERIFY(lengthOf(point) < 1000);
            }
        }
    }
};

PATHFRONT_SUITE(DiagramGeometryTest)

} // namespace pathfront

#include "geometry_test.moc"
