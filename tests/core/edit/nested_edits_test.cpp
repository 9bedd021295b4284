#include "core/edit/block_lines.h"
#include "core/edit/blocks.h"
#include "core/edit/clipboard.h"
#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/graph_edits.h"
#include "core/edit/layout_edits.h"
#include "core/edit/lines.h"
#include "core/edit/marks.h"
#include "core/edit/missing.h"
#include "core/edit/nesting.h"
#include "core/edit/state_actions.h"
#include "core/model/input_error.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <ranges>

namespace pathfront::testing {
namespace {

struct ChartDraft : Draft {
    explicit ChartDraft(const std::string& text) : Draft(std::make_shared<SyntaxTree>(text)) {}

    ElementId id(std::string_view name) const {
        const auto* state = findDeclared(tree(), DeclarationKind::State, name);
        return (state != nullptr ? state : findDeclared(tree(), DeclarationKind::Transition, name))->id;
    }

    QString text() const { return QString::fromStdString(tree().text()); }
};

/// One-line blocks, transitions and comments inside blocks, tabs, and no line ending at the end.
constexpr std::string_view kUntidyChart = "var n: int\ninput go\nevent e\n"
                                          "state Off initial // c1\n"
                                          "// c2\n"
                                          "state On @R1 { // c3\n"
                                          "\tentry / n = 1 // c4\n"
                                          "\tentry / {\n\t\tn++ // c5\n\t}\n"
                                          "\tregion L { state A initial { state A1 initial } }\n"
                                          "\tregion R {\n"
                                          "\t\tstate B initial { exit / raise e }\n\n"
                                          "\t\t// c6\n"
                                          "\t\tstate \"C c\" {\n\t\t\tstate C1 initial\n\t\t\tstate C2 final }\n"
                                          "\t\t// c7\n"
                                          "\t\tinner: Off -> Off on go [n > 0] // c8\n"
                                          "\t} // c9\n"
                                          "}\n"
                                          "fork: Off -> A, \"C c\" on go\n"
                                          "back: B -> history \"C c\" else C2 on e [active(A)]\n"
                                          "state Last { t: A, B -> Off on go }";

void editAtRandom(ChartDraft& draft, QRandomGenerator& random, int kind) {
    const auto any = [&](DeclarationKind wanted) {
        std::vector<ElementId> ids{0};
        for (const auto& entry : draft.tree().entries()) {
            if (entry->kind == wanted) {
                ids.push_back(entry.id);
            }
        }
        return ids[random.bounded(static_cast<int>(ids.size()))];
    };
    const ElementId a = any(DeclarationKind::State);
    const ElementId b = any(DeclarationKind::State);
    const ElementId t = any(DeclarationKind::Transition);
    const ElementId u = any(DeclarationKind::Transition);
    switch (kind) {
    case 0: remove(draft, {a, t}); break;
    case 1: ungroup(draft, a); break;
    case 2: moveStates(draft, {a}, b); break;
    case 3: moveStates(draft, {a, any(DeclarationKind::State)}, b); break;
    case 4: groupStates(draft, {a, b}); break;
    case 5: addRegion(draft, a); break;
    case 6: addState(draft, a); break;
    case 7:
        setStateAction(draft, draft.entry(a).id, ActionMoment::Exit, random.bounded(2) == 0 ? "" : "{\n  n = 2\n}");
        break;
    case 8: setTags(draft, a, {"R2"}); break;
    case 9: reorder(draft, t, u, random.bounded(2) == 0); break;
    case 10: setInitial(draft, a); break;
    case 11: addTransition(draft, a, b); break;
    default: paste(draft, copyOf(draft.tree(), {a}), {}, b);
    }
}

/// Empty if there is none.
std::string flawIn(const SyntaxTree& tree) {
    requireClosedBlocks(tree);
    for (const auto& entry : tree.entries()) {
        const auto inside = statesIn(tree, entry.id);
        const auto regions = std::ranges::count_if(inside, [](const auto* e) { return (*e)->isRegion; });
        const auto initials = std::ranges::count_if(inside, [](const auto* e) { return !(*e)->initial.empty(); });
        const auto isUndeclared = [&](const Name& name) {
            return name.span.end <= entry->ends.end && findDeclared(tree, DeclarationKind::State, name.text) == nullptr;
        };
        const bool startsLine = entry.offset > 0 && tree.text()[entry.offset - 1] == '\n';
        const bool isIndented = entry.parent == 0 || !startsLine || entry->kind != DeclarationKind::State ||
                                marginOf(tree, entry).size() > marginOf(tree, *tree.find(entry.parent)).size();
        if (entry->broken || (regions > 0 ? regions != std::ssize(inside) : !inside.empty() && initials != 1) ||
            std::ranges::any_of(statesNamedIn(*entry.declaration), isUndeclared) || !isIndented) {
            return entry->text;
        }
    }
    return {};
}

/// What an edit that deletes nothing has lost; empty if nothing.
std::string lostBetween(const SyntaxTree& before, const SyntaxTree& after) {
    for (const auto& entry : before.entries()) {
        const auto* kept = after.find(entry.id);
        if (entry->name && (kept == nullptr || (*kept)->name.text != entry->name.text)) {
            return entry->text;
        }
        if (const std::size_t comment = entry->text.find("// c");
            comment != std::string::npos && after.text().find(entry->text.substr(comment, 5)) == std::string::npos) {
            return entry->text;
        }
    }
    return {};
}

std::string undone(const Draft& draft) {
    Draft back(draft.shared());
    for (const Draft::Batch& inverse : std::views::reverse(draft.inverses())) {
        back.apply(inverse);
    }
    return back.tree().text();
}

} // namespace

class NestedEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aChartIsBuiltFromNothing() {
        ChartDraft draft("efsm 1\n");
        const ElementId off = addState(draft);
        const ElementId idle = addState(draft);
        const ElementId on = groupStates(draft, {idle});
        const ElementId door = addRegion(draft, on);
        addState(draft, door);
        setStateAction(draft, on, ActionMoment::Exit, "emit dark");
        setStateAction(draft, on, ActionMoment::Entry, "{\n    n++\n    raise lit(n)\n}");
        setTags(draft, on, {"R1"});
        const ElementId start = addTransition(draft, off, on);
        setHistory(draft, start, History::Deep);
        setLabel(draft, start, "go [!active(State4)]");
        const ElementId reset = addTransition(draft, on, idle);
        setLocal(draft, reset, true);
        setLabel(draft, reset, "when done");
        for (const ElementId element : {on, start}) {
            for (const MissingDeclaration& missing : missingDeclarations(draft.tree(), element)) {
                declare(draft, missing.code);
            }
        }
        QCOMPARE(draft.text(), "efsm 1\n\nvar n: int = 0\n\nevent lit(n: int)\ninput go\n\noutput dark\n\n"
                               "state State1 initial\n"
                               "state Group1 @R1 {\n"
                               "    entry / {\n        n++\n        raise lit(n)\n    }\n"
                               "    exit / emit dark\n"
                               "    region Region1 {\n        state State2 initial\n    }\n"
                               "    region Region2 {\n        state State3 initial\n        state State4\n    }\n"
                               "}\n\n"
                               "t1: State1 -> deep history Group1 on go [!active(State4)]\n"
                               "t2: Group1 -> local State2 when done\n");
    }

    void movingKeepsCommentsAndOneInitialStateOnEachLevel() {
        ChartDraft draft("// start\r\nstate A initial // here\r\nstate B { state C initial }\r\nstate D");
        moveStates(draft, {draft.id("A")}, draft.id("B"));
        QCOMPARE(draft.text(),
                 "state B initial {\r\n    state C initial\r\n    // start\r\n    state A // here\r\n}\r\nstate D");
        moveStates(draft, {draft.id("A"), draft.id("C")}, 0);
        QCOMPARE(draft.text(), "state B initial\r\nstate D\r\nstate C\r\n// start\r\nstate A // here\r\n");
    }

    void whatCannotBeNestedIsRefused() {
        const std::vector<std::function<void(ChartDraft&)>> edits{
            [](ChartDraft& d) { moveStates(d, {d.id("On")}, d.id("A")); },
            [](ChartDraft& d) { moveStates(d, {d.id("Off")}, d.id("C2")); },
            [](ChartDraft& d) { moveStates(d, {d.id("L")}, 0); },
            [](ChartDraft& d) { groupStates(d, {d.id("A"), d.id("B")}); },
            [](ChartDraft& d) { ungroup(d, d.id("On")); },
            [](ChartDraft& d) { ungroup(d, d.id("A")); },
            [](ChartDraft& d) { ungroup(d, d.id("C c")); },
            [](ChartDraft& d) { setFinal(d, d.id("A"), true); },
            [](ChartDraft& d) { setInitial(d, d.id("L")); },
            [](ChartDraft& d) { setLocal(d, d.id("fork"), true); },
            [](ChartDraft& d) { setStateAction(d, d.id("B"), ActionMoment::Exit, "n++ }"); },
            [](ChartDraft& d) { paste(d, "state X {\n", {}); },
            [](ChartDraft& d) { declare(d, "state X {"); }};
        for (const auto& edit : edits) {
            ChartDraft draft{std::string(kUntidyChart)};
            QVERIFY_THROWS_EXCEPTION(InputError, edit(draft));
        }
    }

    void removingAStateSparesOtherTransitionsInItsBlock() {
        ChartDraft draft{std::string(kUntidyChart)};
        remove(draft, {draft.id("R")});
        QVERIFY2(draft.text().endsWith("\tregion L { state A initial { state A1 initial } }\n"
                                       "\t// c7\n\tinner: Off -> Off on go [n > 0] // c8\n}\n"
                                       "fork: Off -> A on go\nstate Last { t: A -> Off on go }"),
                 qPrintable(draft.text()));
    }

    void anUnclosedBlockIsNeitherMovedNorDeleted() {
        ChartDraft draft("state A initial {\nstate B\nstate C\n");
        QVERIFY_THROWS_EXCEPTION(InputError, moveStates(draft, {draft.id("B")}, 0));
        remove(draft, {draft.id("A")});
        QCOMPARE(draft.text(), "state B\nstate C\n");
    }

    void ungroupingHandsTheTransitionsDownInOrder() {
        ChartDraft draft("input go\nstate A initial\nstate G { // why\n  state B\n  state C initial\n}\n"
                         "enter: A -> G on go\nleave: G -> A on go\nstep: C -> B on go\nlayout\nstate G at (1, 2)\n");
        ungroup(draft, draft.id("G"));
        QCOMPARE(draft.text(), "input go\nstate A initial\n// why\nstate B\nstate C\n"
                               "enter: A -> C on go\nstep: C -> B on go\nleave: B, C -> A on go\nlayout\n");
    }

    void renamingFollowsEveryUseOfAStateOrAnEvent() {
        ChartDraft draft{std::string(kUntidyChart)};
        for (const char* name : {"A", "C c", "C2"}) {
            rename(draft, draft.id(name), std::string(name) + " 9");
        }
        rename(draft, findDeclared(draft.tree(), DeclarationKind::Input, "e")->id, "f");
        for (const char* line :
             {R"(Off -> "A 9", "C c 9" on)", R"(history "C c 9" else "C2 9" on f [active("A 9")])", "raise f }"}) {
            QVERIFY2(draft.text().contains(line), line);
        }
    }

    void severalEntryLinesAreEditedAsOne() {
        ChartDraft draft(
            "var n: int\nstate A initial {\n  entry / n = 1\n  entry / n++ // why\n}\nstate B { exit / n = 0 }\n");
        QCOMPARE(stateActionOf(draft.tree(), draft.id("A"), ActionMoment::Entry), "n = 1; n++");
        setStateAction(draft, draft.id("A"), ActionMoment::Entry, "n = 2");
        setStateAction(draft, draft.id("B"), ActionMoment::Exit, "");
        QCOMPARE(draft.text(), "var n: int\nstate A initial {\n  entry / n = 2\n  // why\n}\nstate B\n");
    }

    void aPastedChartRefersToItsOwnStates() {
        ChartDraft draft(sourceText("models/washer.efsm"));
        storeLayout(draft, {.places = {{draft.id("Running"), {0, 0}}}, .collapsed = {{draft.id("Running"), true}}});
        storeLayout(draft, {.places = {{draft.id("Running"), {5, 5}}}});
        paste(draft, copyOf(draft.tree(), {draft.id("On")}), {9, 9});
        QVERIFY(machineOf(draft.tree().text()) != nullptr);
        for (const char* line :
             {"Paused2 -> history Running2 on start [active(Closed2)]", "state Running2 at (9, 9) collapsed",
              "\n            state Fill2 initial {\n                entry / emit valve(true)\n"}) {
            QVERIFY2(draft.text().contains(line), line);
        }
    }

    void randomEditsKeepTheTextWhole() {
        int made = 0;
        for (quint32 seed = 0; seed < 150; ++seed) {
            QRandomGenerator random(seed);
            ChartDraft draft{std::string(kUntidyChart)};
            for (int step = 0; step < 12; ++step) {
                ChartDraft next = draft;
                const int kind = random.bounded(13);
                try {
                    editAtRandom(next, random, kind);
                } catch (const InputError&) {
                    continue;
                }
                const std::string story =
                    draft.tree().text() + "\n-- edit " + std::to_string(kind) + "\n" + next.tree().text();
                const std::string flaw = flawIn(next.tree()) + (kind > 1 ? lostBetween(draft.tree(), next.tree()) : "");
                QVERIFY2(flaw.empty(), std::string(flaw).append("\n-- in\n").append(story).c_str());
                draft = next;
                ++made;
            }
            QCOMPARE(undone(draft), kUntidyChart);
        }
        QVERIFY(made > 900);
    }
};

PATHFRONT_SUITE(NestedEditsTest)

} // namespace pathfront::testing

#include "nested_edits_test.moc"
