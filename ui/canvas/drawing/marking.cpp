#include "ui/canvas/drawing/marking.h"

#include "core/edit/blocks.h"

namespace pathfront::inline canvas {
namespace {

DiagramMarks marksOf(const Document& document, const Selection& selection, const Highlight& highlight) {
    DiagramMarks marks{highlight.target().value_or(0),
                       highlight.path(),
                       highlight.step().value_or(-1),
                       highlight.states(),
                       selection.elements(),
                       {},
                       highlight.shading(),
                       highlight.numbers()};
    std::vector<Diagnostic> problems = document.problems();
    problems.insert(problems.end(), highlight.findings().begin(), highlight.findings().end());
    for (const Diagnostic& problem : problems) {
        if (problem.element != 0) {
            ProblemMark& mark = marks.problems[ownerOf(*document.syntax(), problem)];
            mark.isError = mark.isError || problem.severity == Severity::Error;
            mark.messages << QString::fromStdString(problem.message);
        }
    }
    return marks;
}

} // namespace

void keepMarked(DiagramView& view, const Document& document, Selection& selection, Highlight& highlight) {
    const auto mark = [&] { view.setMarks(marksOf(document, selection, highlight)); };
    document.listen(Document::Replaced | Document::Compiled, &view, mark);
    QObject::connect(&selection, &Selection::changed, &view, [&, mark] {
        if (view.diagram() && view.diagram()->content().transition(selection.single())) {
            highlight.setTarget(selection.single());
        }
        mark();
    });
    QObject::connect(&selection, &Selection::revealed, &view, &DiagramView::revealClosely);
    for (const auto signal : {&Highlight::pathChanged, &Highlight::shadingChanged, &Highlight::findingsChanged}) {
        QObject::connect(&highlight, signal, &view, mark);
    }
    QObject::connect(&highlight, &Highlight::targetChanged, &view, [&, mark] {
        // Left selected, the old target could not be chosen again by a click.
        if (view.diagram() && view.diagram()->content().transition(selection.single()) &&
            highlight.target() != selection.single()) {
            selection.set({});
        }
        mark();
        // The diagram must not slide from under a click.
        if (view.marks().target != selection.single()) {
            view.reveal(view.marks().target);
        }
    });
    QObject::connect(&highlight, &Highlight::stepChanged, &view, [&, mark] {
        mark();
        view.reveal(view.marks().currentTransition());
    });
    QObject::connect(&highlight, &Highlight::stateChanged, &view, [&, mark] {
        const std::set<ElementId> before = view.marks().active;
        mark();
        // A simulation that starts again because of an edit must not pull the view away from that edit.
        if (view.diagram() && !view.isAncestorOf(view.window()->focusWidget())) {
            const auto& states = view.diagram()->content().states;
            const auto entered = std::ranges::find_if(states, [&](const StateContent& state) {
                return !state.isContainer() && highlight.states().contains(state.id) && !before.contains(state.id);
            });
            view.reveal(entered == states.end() ? 0 : entered->id);
        }
    });
    mark();
}

} // namespace pathfront::inline canvas
