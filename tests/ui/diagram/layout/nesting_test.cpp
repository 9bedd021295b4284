#include "tests/support/elements.h"
#include "tests/support/fake_program.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/ui/diagram/layout/collisions.h"
#include "ui/diagram/layout/moving.h"
#include "ui/diagram/layout/room.h"

namespace pathfront {
namespace {

int randomBelow(int limit) {
    return *rc::gen::resize(100, rc::gen::inRange(0, limit));
}

void addRandomStates(QString& text, int& count, int depth) {
    for (int i = randomBelow(3); i >= 0; --i) {
        const int kind = depth == 0 ? 0 : randomBelow(5);
        text += QStringLiteral("state S%1 %2 {\n").arg(count++).arg(i == 0 ? "initial" : "");
        text += randomBelow(4) == 0 ? "entry / emit hello\n" : "";
        for (int region = 0; kind == 4 && region < 2; ++region) {
            text += QStringLiteral("region S%1 {\n").arg(count++);
            addRandomStates(text, count, depth - 1);
            text += "}\n";
        }
        if (kind == 2 || kind == 3) {
            addRandomStates(text, count, depth - 1);
        }
        text += "}\n";
    }
}

Diagram completed(const SyntaxTree& tree, const Placement& known) {
    const auto content = std::make_shared<const DiagramContent>(readContent(tree, LabelMode::Whole));
    return {content, completeLayout(*content, known).placement};
}

SyntaxTree withInserted(const SyntaxTree& tree, const std::string& before, const std::string& text) {
    const auto at = static_cast<std::uint32_t>(before.empty() ? tree.text().size() : tree.text().find(before));
    return tree.edited({{at, at}, text});
}

} // namespace

class NestingTest : public QObject {
    Q_OBJECT

    ElementId id(const std::string& name) const { return testing::idNamed(washer_, name); }

    const SyntaxTree washer_{testing::sourceText("models/washer.efsm")};

private Q_SLOTS:

    void inRandomChartsNothingCoversALabelOrAState() {
        const testing::FakeProgram broken("exit 1");
        testing::checkProperty(25, [&] {
            QString text = "efsm 1\n";
            int states = 0;
            addRandomStates(text, states, 3);
            for (int i = randomBelow(states + 2); i > 0; --i) {
                const int source = randomBelow(states);
                const int target = randomBelow(states);
                text += QStringLiteral("t%1: S%2 -> S%3 on go\n").arg(i).arg(source).arg(target);
            }
            ArrangeOptions options;
            if (randomBelow(4) == 0) {
                options.helper.program = broken.path();
            }
            RC_LOG() << text.toStdString();
            RC_ASSERT(firstOverlap(arranged(text.toStdString(), LabelMode::Whole, options)).toStdString() ==
                      std::string());
        });
    }

    void edgesGoRoundOtherContainersInEveryRegion() {
        QString text = "efsm 1\nstate All initial {\n";
        for (int region = 0; region < 3; ++region) {
            text += QStringLiteral("region R%1 {\nstate Hub%1 initial\nstate Group%1 {\n").arg(region);
            for (int i = 0; i < 4; ++i) {
                text += QStringLiteral("state C%1 {\nstate A%1\nstate B%1\n}\nin%1: Hub%2 -> B%1 on go\n")
                            .arg(4 * region + i)
                            .arg(region);
            }
            text += "}\n}\n";
        }
        QCOMPARE(firstCollision(arranged(text.toStdString() + "}\n")), QString());
    }

    void manyRegionsFormAGrid() {
        QString text = "efsm 1\nstate All initial {\n";
        for (int i = 0; i < 30; ++i) {
            text += QStringLiteral("region R%1 {\nstate A%1 initial\nstate B%1\nt%1: A%1 -> B%1 on go\n}\n").arg(i);
        }
        const Diagram diagram = arranged(text.toStdString() + "}\n");
        QCOMPARE(firstCollision(diagram), QString());
        QVERIFY(diagram.bounds().width() < 2 * diagram.bounds().height());
        QVERIFY(diagram.bounds().height() < 2 * diagram.bounds().width());
    }

    void aForkAndAHistoryReachTheirTargets() {
        const Diagram diagram = completed(withInserted(washer_, "", "both: Off -> Paused, Open on open\n"), {});
        QCOMPARE(firstCollision(diagram), QString());
        const EdgeShape& fork = diagram.edges().back();
        QCOMPARE(fork.branches.size(), 1U);
        QVERIFY(grown(*diagram.boxOf(id("Paused")), 1).contains(fork.tip));
        QVERIFY(grown(*diagram.boxOf(id("Open")), 1).contains(fork.branches[0].tip));
        QVERIFY(grown(*diagram.boxOf(id("Running")), 1).contains(diagram.edgeOf(id("resume")).history.value()));
        QVERIFY(!diagram.edgeOf(id("begin")).history);
    }

    void manyTriggersShareOneArrow() {
        std::string more;
        for (int i = 0; i < 14; ++i) {
            more += "e" + std::to_string(i) + ": Paused -> Drain on full\n";
        }
        const Diagram diagram = completed(withInserted(washer_, "", more), {});
        QCOMPARE(firstCollision(diagram), QString());
        QCOMPARE(diagram.edges().back().curve.controls, (diagram.edges().end() - 14)->curve.controls);
    }

    void tidyingKeepsHowImportedStatesLie() {
        const SyntaxTree tree("efsm 1\nstate P {\nstate A\nstate B\n}\nstate Q {\nstate C\n}\nab: A -> B on go\nba: B "
                              "-> A on back\nac: A -> C on go\n"
                              "layout\nstate A at (0, 0)\nstate B at (70, 0)\nstate C at (40, 50)\n");
        Diagram diagram = completed(tree, storedPlacement(tree));
        QVERIFY(isCrowded(diagram));
        diagram.place(tidied(diagram));
        QCOMPARE(firstCollision(diagram), QString());
        const auto box = [&](const char* name) { return *diagram.boxOf(testing::idNamed(tree, name)); };
        QVERIFY(box("A").right() < box("B").left() && box("P").bottom() < box("Q").top());
        QCOMPARE(box("A").top(), box("B").top());
    }

    void newStatesFindRoomInTheirContainers() {
        const Diagram before = completed(washer_, {});
        SyntaxTree tree =
            withInserted(washer_, "state Drain", "state Soak\nstate Dry {\nstate Hot initial\nstate Cool\n}\n");
        tree = withInserted(tree, "region Door", "region Lamp {\n}\n");
        const auto content = std::make_shared<const DiagramContent>(readContent(tree, LabelMode::Whole));
        Placement placement = before.placement();
        fitInUnplaced(*content, placement);
        Diagram after(content, placement);
        for (const auto& [state, centre] : before.placement().centres) {
            QCOMPARE(after.placement().centres.at(state), centre);
        }
        for (const char* name : {"Soak", "Dry", "Lamp"}) {
            const ElementId added = testing::idNamed(tree, name);
            after.place(madeRoom(after, added));
            QVERIFY(after.boxOf(id("On"))->contains(*after.boxOf(added)));
        }
        QVERIFY(!isCrowded(after));
    }

    void aContainerMovesWithAllThatItHolds() {
        const Diagram before = completed(washer_, {});
        Diagram moved = before;
        const QPointF shift(-900, 40);
        moved.place(shiftedElements(before, {id("Running"), id("Wash")}, shift));
        for (const char* name : {"Running", "Wash", "Ended", "filled", "jam"}) {
            QCOMPARE(*moved.boxOf(id(name)), before.boxOf(id(name))->translated(shift));
        }
        QCOMPARE(*moved.boxOf(id("Idle")), *before.boxOf(id("Idle")));
        QVERIFY(moved.boxOf(id("On"))->contains(*moved.boxOf(id("Running"))));
        QVERIFY(!moved.placement().centres.contains(id("Running")));
        const Diagram fresh(std::make_shared<const DiagramContent>(moved.content()), moved.placement());
        QCOMPARE(moved.states(), fresh.states());
        for (std::size_t i = 0; i < fresh.edges().size(); ++i) {
            QCOMPARE(moved.edges()[i].curve.controls, fresh.edges()[i].curve.controls);
        }
    }

    void aLooseStateDoesNotStretchItsContainer() {
        const Diagram before = completed(washer_, {});
        Diagram moved = before;
        moved.place(shiftedElements(before, {id("Wash")}, {3000, 0}), {id("Wash")});
        QCOMPARE(*moved.boxOf(id("Running")), *before.boxOf(id("Running")));
        QCOMPARE(moved.containerAt(moved.boxOf(id("Wash"))->center()), ElementId(0));
    }

    void expandingMakesRoom() {
        const SyntaxTree collapsed = withInserted(washer_, "", "layout\nstate Running at (50, 60) collapsed\n");
        const Diagram small = completed(collapsed, storedPlacement(collapsed));
        QCOMPARE(firstCollision(small), QString());
        QVERIFY(lengthOf(small.boxOf(id("Running"))->center() - QPointF(50, 60)) < 1);
        Diagram large = completed(washer_, small.placement());
        QVERIFY(isCrowded(large));
        large.place(refittedAround(large, id("Running"), {50, 60}));
        QVERIFY(!isCrowded(large));
    }
};

PATHFRONT_SUITE(NestingTest)

} // namespace pathfront

#include "nesting_test.moc"
