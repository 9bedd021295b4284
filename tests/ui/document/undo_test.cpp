#include "core/edit/clipboard.h"
#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/graph_edits.h"
#include "core/edit/layout_edits.h"
#include "core/edit/marks.h"
#include "core/edit/nesting.h"
#include "core/io/files.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "ui/document/document.h"

#include <QSignalSpy>
#include <QTemporaryDir>

namespace pathfront::testing {
namespace {

LoadedModel modelOf(const std::string& text) {
    const auto syntax = std::make_shared<const SyntaxTree>(text);
    return {.syntax = syntax, .compileResult = std::make_shared<CompileResult>(compileAndCheck(*syntax))};
}

void randomGesture(Draft& draft, Random& random) {
    const auto any = [&](DeclarationKind kind) {
        std::vector<ElementId> ids;
        for (const auto& entry : draft.tree().entries()) {
            if (entry->kind == kind) {
                ids.push_back(entry.id);
            }
        }
        return ids.empty() ? 0 : ids[random.below(static_cast<int>(ids.size()))];
    };
    const ElementId state = any(DeclarationKind::State);
    const ElementId other = any(DeclarationKind::State);
    const ElementId transition = any(DeclarationKind::Transition);
    const auto at = static_cast<std::uint32_t>(random.between(0, std::ssize(draft.tree().text()) - 1));
    switch (random.below(13)) {
    case 0: addState(draft); break;
    case 1: addTransition(draft, state, other); break;
    case 2: remove(draft, {random.chance(0.3) ? state : transition}); break;
    case 3: rename(draft, state, "a state " + std::to_string(at)); break;
    case 4: rename(draft, any(DeclarationKind::Variable), "v" + std::to_string(at)); break;
    case 5: setLabel(draft, transition, "go(n) [n > 1] / {\n emit done\n}"); break;
    case 6: setEnds(draft, transition, {{draft.entry(state)->name.text}, {{draft.entry(other)->name.text}}}); break;
    case 7: setInitial(draft, state); break;
    case 8: setTags(draft, transition, {"a", "b"}); break;
    case 9: storeLayout(draft, {{{state, {1.0 * at, 2}}}, {{transition, {{{1, 2}}, Point{3, 4}}}}}); break;
    case 10: reorder(draft, transition, any(DeclarationKind::Transition), at % 2 == 0); break;
    case 11: paste(draft, copyOf(draft.tree(), {state, other}), {}); break;
    default: draft.apply({{at, at + 1}, at % 2 == 0 ? "{" : ""});
    }
}

} // namespace

class UndoTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void randomEditsUndoToTheOriginalBytesAndSurviveSaving() {
        const QTemporaryDir folder;
        checkProperty(60, [&](std::uint64_t seed) {
            Random random(seed);
            QByteArray original = QByteArray::fromStdString(makeModel(seed));
            if (random.chance(0.5)) {
                original.replace("\n", " // note\r\n").prepend("\xEF\xBB\xBF").chop(2);
            }
            Document document;
            document.replace(modelOf(original.toStdString()));
            for (int i = 0; i < 25; ++i) {
                document.edit("gesture", [&](Draft& draft) { randomGesture(draft, random); }, i / 4 % 2);
            }
            const std::string edited = document.syntax()->text();
            writeFile(folder.filePath("m.efsm"), edited);
            RC_ASSERT(loadModel(folder.filePath("m.efsm")).syntax->text() == edited);

            document.undo(document.undoStack().index());
            RC_ASSERT(document.syntax()->text() == original.toStdString());
            document.redo(document.undoStack().count());
            RC_ASSERT(document.syntax()->text() == edited);
        });
    }

    void aRefusedGestureLeavesNoTrace() {
        Document document;
        document.replace(modelOf("state A initial\n"));
        const QString refusal = document.edit("two steps", [](Draft& draft) { rename(draft, addState(draft), "A"); });
        QCOMPARE(refusal, "the name 'A' is taken, on line 1");
        QVERIFY(!document.isModified() && document.syntax()->text() == "state A initial\n");
    }

    void anEditByAListenerIsAStepOfItsOwnAndIsHeardInOrder() {
        const std::string a = "state A initial\n";
        const std::string ab = a + "state B\n";
        const std::string abc = ab + "state C\n";
        const std::string ad = a + "state D\n";
        Document document;
        document.replace(modelOf(a));
        const auto write = [&](const std::string& text) {
            document.edit("write", [&](Draft& draft) { draft.apply(editBetween(draft.tree().text(), text)); });
        };
        using Texts = std::vector<std::string>;
        const auto record = [&](Texts& heard) {
            connect(&document, &Document::changed, [&heard](const ModelSnapshot& snapshot) {
                heard.push_back(snapshot.syntax->text());
                QCOMPARE(std::ssize(snapshot.machine->model().states), std::ranges::count(heard.back(), '\n'));
            });
        };
        Texts before;
        Texts after;
        std::string answer = abc;
        record(before);
        document.listen(Document::Edited, &document, [&] {
            if (!answer.empty()) {
                write(std::exchange(answer, {}));
            }
        });
        record(after);

        write(ab);
        QCOMPARE(after, (Texts{ab, abc}));
        QCOMPARE(document.undoStack().count(), 2);
        document.undo();
        answer = ad; // in the middle of an undo, which drops both steps that could be redone
        document.undo();
        QCOMPARE(document.undoStack().count(), 1);
        document.undo();
        QVERIFY(!document.isModified());
        document.redo();
        QCOMPARE(after, (Texts{ab, abc, ab, a, ad, a, ad}));
        QCOMPARE(before, after);
    }

    void oneSignalSaysWhatChangedOnceTheStackIsAtRest() {
        Document document;
        QList<unsigned> changes;
        QList<int> indices;
        connect(&document, &Document::changed, [&](const ModelSnapshot& /*snapshot*/, unsigned what) {
            changes << what;
            indices << document.undoStack().index();
        });
        document.replace(modelOf("state A initial final\n"));
        const ElementId state = document.machine()->model().states[0].id;
        document.edit("move", [&](Draft& draft) { storeLayout(draft, {.places = {{state, {1, 2}}}}); });
        document.edit("add", [](Draft& draft) { addState(draft); });
        document.redo(); // there is nothing to redo
        document.undo();
        document.setPath("m.efsm");
        const unsigned text = Document::Edited | Document::Compiled;
        const unsigned behaviour = text | Document::MachineChanged;
        QCOMPARE(changes, QList<unsigned>({Document::Replaced, text, behaviour, behaviour, Document::PathChanged}));
        QCOMPARE(indices, QList({0, 1, 2, 1, 1}));
    }

    void onlyAChangeOfBehaviourGivesAnotherMachine() {
        for (const std::size_t padding : {0, 300'000}) { // the second is large enough to be checked in the background
            Document document;
            document.replace(modelOf("//" + std::string(padding, '-') + "\nstate A initial final\n"));
            const MachineRef first = document.machine();
            const ElementId state = first->model().states[0].id;
            document.edit("move", [&](Draft& draft) { storeLayout(draft, {.places = {{state, {1, 2}}}}); });
            QCOMPARE(document.machine(), first);
            document.edit("add", [](Draft& draft) { addState(draft); });
            QTRY_VERIFY(document.isCompiled());
            QCOMPARE(document.machine()->model().states.size(), 2U);
            QCOMPARE(document.problems().at(0).message, "the state 'State1' cannot be reached from the initial state");
        }
    }
};

PATHFRONT_SUITE(UndoTest)

} // namespace pathfront::testing

#include "undo_test.moc"
