#include "ui/canvas/drawing/canvas_hint.h"

#include "ui/canvas/drawing/canvas.h"
#include "ui/widgets/controls.h"

namespace pathfront::inline canvas {
namespace {

QString hintFor(Canvas& canvas) {
    if (canvas.isPicking()) {
        return Canvas::tr("Click a transition: add it to the path · Alt+Left: take one back");
    }
    const std::set<ElementId> selected = canvas.drawing().selected();
    if (selected.empty()) {
        return Canvas::tr("Double-click: new state · Drag from a border: transition · Space+drag: pan");
    }
    if (selected.size() > 1) {
        return Canvas::tr("%1 selected · Drag or arrow keys: move · Right-click: align, copy, delete")
            .arg(selected.size());
    }
    const TransitionContent* transition = canvas.diagram()->content().transition(*selected.begin());
    if (transition == nullptr) {
        return Canvas::tr("Drag from its border, or T: transition · Enter: rename · I: initial · F: final");
    }
    return transition->isStub()
               ? Canvas::tr("Enter: edit the label · Drag the line's end onto a state to make that its target")
               : Canvas::tr("Enter: edit the label · Drag the line to bend it, or an end to reconnect it");
}

} // namespace

QLabel* canvasHint(Canvas& canvas) {
    QLabel* hint = elided(quietLabel(hintFor(canvas)));
    hint->setContentsMargins(10, 3, 10, 3);
    const auto refresh = [hint, &canvas] { hint->setText(hintFor(canvas)); };
    QObject::connect(&canvas.selection(), &Selection::changed, hint, refresh);
    QObject::connect(&canvas.source(), &DiagramSource::changed, hint, refresh);
    QObject::connect(&canvas, &Canvas::pickingChanged, hint, refresh);
    return hint;
}

} // namespace pathfront::inline canvas
