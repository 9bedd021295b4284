#include "core/edit/clipboard.h"
#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/graph_edits.h"
#include "core/edit/lines.h"
#include "core/edit/missing.h"
#include "core/engine/compile.h"
#include "core/model/input_error.h"
#include "tests/support/suite.h"

#include <QTest>

namespace pathfront {

class RealSystemEditsTest : public QObject {
    Q_OBJECT

    using Kind = DeclarationKind;

    static Draft draftWith(const std::string& lines) {
        return Draft(std::make_shared<SyntaxTree>(
            "efsm 1\nvar n: int\ninput go\ninvariant small: n < 9\nstate A initial\nstate B\nstate C\n" + lines));
    }

    static ElementId idOf(const Draft& draft, Kind kind, std::string_view name) {
        return findDeclared(draft.tree(), kind, name)->id;
    }

    static QString lineOf(const Draft& draft, std::string_view transition) {
        const auto* entry = findDeclared(draft.tree(), Kind::Transition, transition);
        return entry == nullptr ? QString() : QString::fromStdString((*entry)->text).trimmed();
    }

private Q_SLOTS:

    void deletingOneOfSeveralSourcesKeepsTheTransition() {
        Draft draft =
            draftWith("t: A, B -> C on go // why\nu: B, C on go\nv: * -> A after 1s\nw: A, C -> B on go\nx: B on go\n");
        remove(draft, {idOf(draft, Kind::State, "B")});
        QCOMPARE(lineOf(draft, "t"), "t: A -> C on go // why");
        QCOMPARE(lineOf(draft, "u"), "u: C on go");
        QCOMPARE(lineOf(draft, "v"), "v: * -> A after 1s");
        QVERIFY(lineOf(draft, "w").isEmpty() && lineOf(draft, "x").isEmpty());
    }

    void endsChangeBetweenAllTheirForms() {
        Draft draft = draftWith("t: A[n > 0]\nbare: A -> B\n");
        const ElementId t = idOf(draft, Kind::Transition, "t");
        setEnds(draft, t, {{"A", "B"}, {{"C"}}});
        QCOMPARE(lineOf(draft, "t"), "t: A, B -> C [n > 0]");
        setEnds(draft, t, {});
        QCOMPARE(lineOf(draft, "t"), "t: * [n > 0]");
        QVERIFY_THROWS_EXCEPTION(InputError, setEnds(draft, idOf(draft, Kind::Transition, "bare"), {{"A"}}));
    }

    void labelsTakeTimesAndElse() {
        Draft draft = draftWith("t: A, B[n > 0] @REQ\n");
        const ElementId t = idOf(draft, Kind::Transition, "t");
        setLabel(draft, t, "after 15 min [else] / n = 0");
        QCOMPARE(lineOf(draft, "t"), "t: A, B after 15 min [else] / n = 0 @REQ");
        QCOMPARE(labelOf(*draft.entry(t).declaration), std::string("after 15 min [else] / n = 0"));
        setLabel(draft, t, "go");
        QCOMPARE(lineOf(draft, "t"), "t: A, B on go @REQ");
        QVERIFY_THROWS_EXCEPTION(InputError, setLabel(draft, t, ""));
    }

    void renamingReachesEverySourceAndTheInvariants() {
        Draft draft = draftWith("t: A, B on go / n += 1\nlayout\ntransition t label (1, 2)\n");
        rename(draft, idOf(draft, Kind::State, "B"), "Second one");
        rename(draft, idOf(draft, Kind::Variable, "n"), "count");
        rename(draft, idOf(draft, Kind::Transition, "t"), "step");
        rename(draft, idOf(draft, Kind::Invariant, "small"), "stays small");
        QCOMPARE(lineOf(draft, "step"), "step: A, \"Second one\" on go / count += 1");
        QVERIFY(draft.tree().text().find("invariant \"stays small\": count < 9") != std::string::npos);
        QVERIFY(check(draft.tree()).problems.empty());
    }

    void copiesKeepTheirForm() {
        Draft draft = draftWith("t: A, B -> C on go\nu: B after 1s\nv: * -> B on go\n");
        std::set<ElementId> states{idOf(draft, Kind::State, "B")};
        paste(draft, copyOf(draft.tree(), states), {});
        QCOMPARE(lineOf(draft, "u2"), "u2: B2 after 1s");
        QVERIFY(lineOf(draft, "t2").isEmpty() && lineOf(draft, "v2").isEmpty());

        states.insert({idOf(draft, Kind::State, "A"), idOf(draft, Kind::State, "C"), idOf(draft, Kind::State, "B2")});
        Draft empty(std::make_shared<SyntaxTree>("efsm 1\n"));
        paste(empty, copyOf(draft.tree(), states), {});
        QCOMPARE(lineOf(empty, "t"), "t: A, B -> C on go");
        QCOMPARE(lineOf(empty, "v"), "v: * -> B on go");
        QCOMPARE(check(empty.tree()).model.invariants.size(), 1U);
    }

    void localNamesAreNotOffered() {
        Draft draft = draftWith(
            "var m: map<string, real, 2>\nt: A on go [any(k in m: startsWith(k, prefix))] / {\n"
            "let id = new token; emit made(id)\nfor k, v in m { note(k, v) }\nfor x in jobs { emit did(x) } }\n");
        QStringList offered;
        for (const MissingDeclaration& missing :
             missingDeclarations(draft.tree(), idOf(draft, Kind::Transition, "t"))) {
            offered << QString::fromStdString(missing.code);
            declare(draft, missing.code);
        }
        QCOMPARE(offered, QStringList({"var prefix: string", "var jobs: list<int, 8>", "output made(id: token)",
                                       "proc note(k: string, v: real) { }", "output did(x: int)"}));
        QVERIFY(!check(draft.tree()).hasErrors());
    }

    void proceduresAndLocalsAreRenamedAndCopied() {
        Draft draft = draftWith("var total: int\nproc add(n: int) { for i in 0..2 { total += i * n } }\n"
                                "t: A on go / let i = 1; add(i); add(2)\n");
        const auto offsetOf = [&](const char* text) {
            return static_cast<std::uint32_t>(draft.tree().text().find(text));
        };
        renameAt(draft, offsetOf("i * n"), "round");
        renameAt(draft, offsetOf("n: int)"), "by");
        renameAt(draft, offsetOf("add(2)"), "grow");
        const QString copied = QString::fromStdString(copyOf(draft.tree(), {idOf(draft, Kind::Transition, "t")}));
        QVERIFY(copied.contains("var total: int\nproc grow(by: int) { for round in 0..2 { total += round * by } }\n"));
        QVERIFY(copied.contains("let i = 1; grow(i); grow(2)"));
        QVERIFY_THROWS_EXCEPTION(InputError, renameAt(draft, offsetOf("round in"), "by"));
    }

    void offeredDeclarationsMakeTheModelWhole() {
        Draft draft = draftWith(
            "t: A, D after IDLE [!(n in seen) && old != none] / push(seen, n); emit hi(new ticket, _)\nu: * on go\n");
        QStringList offered;
        for (const char* name : {"t", "u"}) {
            for (const MissingDeclaration& missing :
                 missingDeclarations(draft.tree(), idOf(draft, Kind::Transition, name))) {
                offered << QString::fromStdString(missing.code);
                declare(draft, missing.code);
            }
        }
        QCOMPARE(offered, QStringList({"state D", "const IDLE = 30s", "var seen: list<int, 8>", "var old: token",
                                       "var ticket: token", "output hi(ticket: token, value2: int)"}));
        QVERIFY(!check(draft.tree()).hasErrors());
    }
};

PATHFRONT_SUITE(RealSystemEditsTest)

} // namespace pathfront

#include "real_systems_test.moc"
