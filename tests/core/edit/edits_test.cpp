#include "core/edit/clipboard.h"
#include "core/edit/declarations.h"
#include "core/edit/graph_edits.h"
#include "core/edit/layout_edits.h"
#include "core/edit/lines.h"
#include "core/edit/marks.h"
#include "core/edit/missing.h"
#include "core/edit/nesting.h"
#include "core/model/input_error.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

using Kind = DeclarationKind;

Draft draftOf(const std::string& text) {
    return Draft(std::make_shared<SyntaxTree>(text));
}

ElementId named(const Draft& draft, Kind kind, std::string_view name) {
    return findDeclared(draft.tree(), kind, name)->id;
}

QString textOf(const Draft& draft) {
    return QString::fromStdString(draft.tree().text());
}

} // namespace

class EditsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void drawingFromNothingGivesATidyModel() {
        Draft draft = draftOf("efsm 1");
        const ElementId idle = addState(draft);
        const ElementId paid = addState(draft);
        storeLayout(draft, {.places = {{idle, {1.04, 2}}, {paid, {30, -4}}}});
        const ElementId pay = addTransition(draft, idle, paid);
        rename(draft, paid, "Paid up");
        setFinal(draft, paid, true);
        setLabel(draft, pay,
                 "insert coin(amount, gold) [gold && !shut] / total += amount * 0.5; emit thanks(total, \"x\")");
        for (const MissingDeclaration& missing : missingDeclarations(draft.tree(), pay)) {
            declare(draft, missing.code);
        }
        setTags(draft, pay, {"REQ-1", "@smoke"});
        setTitle(draft, "Till");
        QCOMPARE(textOf(draft),
                 "efsm 1\nmachine \"Till\"\n\nvar shut: bool = false\nvar total: real\n\n"
                 "input \"insert coin\"(amount: real, gold: bool)\n\noutput thanks(total: real, value2: string)\n\n"
                 "state State1 initial\nstate \"Paid up\" final\n\nt1: State1 -> \"Paid up\" on \"insert coin\" [gold "
                 "&& !shut]"
                 " / total += amount * 0.5; emit thanks(total, \"x\") @REQ-1 @smoke\n\n"
                 "layout\nstate State1 at (1, 2)\nstate \"Paid up\" at (30, -4)\n");
        QVERIFY(machineOf(draft.tree().text()) != nullptr);
    }

    void renamingFollowsUsesAndStoredParameters() {
        Draft draft = draftOf(
            "var n: int // n\ninput set(n: int)\nfun f(n: int) = n\nstate n initial\nt: n -> n on set [n > 0] / n++");
        rename(draft, named(draft, Kind::Variable, "n"), "count");
        QCOMPARE(textOf(draft), "var count: int // n\ninput set(count: int)\nfun f(n: int) = n\nstate n initial\n"
                                "t: n -> n on set [count > 0] / count++");
    }

    void renamingMayNotChangeTheMeaning() {
        const std::string text =
            "var n: int\nvar m: int\ninput set(p: int)\nfun f(k: int) = k + n\nstate A initial\nt: A -> A on set";
        for (const char* name : {"m", "p", "k", "two words", "true", ""}) {
            Draft draft = draftOf(text);
            QVERIFY_THROWS_EXCEPTION(InputError, rename(draft, named(draft, Kind::Variable, "n"), name));
        }
    }

    void removingAStateTakesItsTransitionsAndLayout() {
        Draft draft = draftOf("\xEF\xBB\xBFstate B\r\nstate A initial\r\n// kept\r\nt: A -> B\r\nlayout\r\nstate B at "
                              "(1, 2)\r\ntransition t label (1, 2)\r\n");
        remove(draft, {named(draft, Kind::State, "B")});
        addState(draft);
        QCOMPARE(draft.tree().text(), "\xEF\xBB\xBFstate A initial\r\nstate State1\r\n// kept\r\nlayout\r\n");
    }

    void reorderingKeepsIdsAndComments() {
        Draft draft = draftOf("state A initial\nt1: A -> A\n\n// why\nt2: A -> A");
        const ElementId first = named(draft, Kind::Transition, "t1");
        const ElementId second = named(draft, Kind::Transition, "t2");
        reorder(draft, second, first, false);
        QCOMPARE(textOf(draft), "state A initial\n// why\nt2: A -> A\nt1: A -> A\n\n");
        QCOMPARE(competitorsOf(draft.tree(), first), (std::vector{second, first}));
    }

    void aLabelWithASyntaxErrorIsRefused() {
        Draft draft = draftOf("state A initial\nt: A -> A on go @tag\n");
        const ElementId t = named(draft, Kind::Transition, "t");
        for (const char* label : {"go [x >", "go\nstate B", "go(p", "go // hides the tag"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, setLabel(draft, t, label));
        }
        setLabel(draft, t, "");
        QCOMPARE(textOf(draft), "state A initial\nt: A -> A @tag\n");
    }

    void movingAStateChangesNothingAboveTheLayout() {
        const std::string original = sourceText("models/vending.efsm");
        Draft draft = draftOf(original);
        storeLayout(draft, {.places = {{named(draft, Kind::State, "Idle"), {1, 2}}}});
        storeLayout(draft, {.places = {{named(draft, Kind::State, "Idle"), {3, 4}}}});
        QCOMPARE(draft.tree().text(), original + "\nlayout\nstate Idle at (3, 4)\n");
        QCOMPARE(behaviourText(draft.tree()), behaviourText(SyntaxTree(original)));
    }

    void pastingBringsWhatIsNeededUnderFreeNames() {
        Draft from = draftOf(sourceText("models/vending.efsm") + "layout\nstate Idle at (10, 10)\n");
        const std::string copied = copyOf(from.tree(), {named(from, Kind::State, "Idle")});
        Draft into = draftOf("state Idle initial\ninput coin\nt3: Idle -> Idle on coin\n");
        QCOMPARE(paste(into, copied, {50, 60}).size(), 5U);
        const auto machine = machineOf(into.tree().text());
        QCOMPARE(machine->model().constants.size(), 1U);
        QVERIFY(textOf(into).contains("t2: Idle2 -> Idle2 on setPrice [p > 0]"));
        QVERIFY(textOf(into).endsWith("layout\nstate Idle2 at (50, 60)\n"));
        QVERIFY_THROWS_EXCEPTION(InputError, paste(into, "Dear all,", {}));
    }
};

PATHFRONT_SUITE(EditsTest)

} // namespace pathfront::testing

#include "edits_test.moc"
