#include "ui/canvas/marking.h"

namespace pathfront {
namespace {

DiagramMarks marksOf(const Document& document, const Selection& selection, const Spotlight& spotlight) {
    DiagramMarks marks{spotlight.target().value_or(0),
                       spotlight.path(),
                       spotlight.step().value_or(-1),
                       spotlight.state().value_or(0),
                       selection.elements(),
                       {},
                       spotlight.shading(),
                       spotlight.numbers()};
    std::vector<Diagnostic> problems = document.problems();
    problems.insert(problems.end(), spotlight.findings().begin(), spotlight.findings().end());
    for (const Diagnostic& problem : problems) {
        if (problem.element != 0) {
            ProblemMark& mark = marks.problems[problem.element];
            mark.isError = mark.isError || problem.severity == Severity::Error;
            mark.messages << QString::fromStdString(problem.message);
        }
    }
    return marks;
}

} // namespace

void keepMarked(DiagramView& view, const Document& document, Selection& selection, Spotlight& spotlight) {
    const auto mark = [&] { view.setMarks(marksOf(document, selection, spotlight)); };
    QObject::connect(&document, &Document::replaced, &view, mark);
    QObject::connect(&document, &Document::reviewed, &view, mark);
    QObject::connect(&selection, &Selection::changed, &view, [&, mark] {
        if (view.diagram() && view.diagram()->content().transition(selection.single())) {
            spotlight.setTarget(selection.single());
        }
        mark();
    });
    QObject::connect(&selection, &Selection::revealed, &view, &DiagramView::revealClosely);
    for (const auto signal : {&Spotlight::pathChanged, &Spotlight::shadingChanged, &Spotlight::findingsChanged}) {
        QObject::connect(&spotlight, signal, &view, mark);
    }
    QObject::connect(&spotlight, &Spotlight::targetChanged, &view, [&, mark] {
        // Left selected, the old target could not be chosen again by a click.
        if (view.diagram() && view.diagram()->content().transition(selection.single()) &&
            spotlight.target() != selection.single()) {
            selection.set({});
        }
        mark();
        // The diagram must not slide from under a click.
        if (view.marks().target != selection.single()) {
            view.reveal(view.marks().target);
        }
    });
    QObject::connect(&spotlight, &Spotlight::stepChanged, &view, [&, mark] {
        mark();
        view.reveal(view.marks().currentTransition());
    });
    QObject::connect(&spotlight, &Spotlight::stateChanged, &view, [&, mark] {
        // A simulation that starts again because of an edit must not pull the view away from that edit.
        mark();
        if (!view.isAncestorOf(view.window()->focusWidget())) {
            view.reveal(view.marks().activeState);
        }
    });
    mark();
}

} // namespace pathfront
