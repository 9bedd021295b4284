#include "ui/window/import_tidying.h"

#include "ui/canvas/drawing/canvas.h"

#include <algorithm>

namespace pathfront::inline window {
namespace {

/// Whether a state or a label hides more than a corner of another.
bool isCrowded(const Diagram& diagram) {
    constexpr double kHiddenShare = 0.2;
    const auto area = [](const QRectF& box) { return box.width() * box.height(); };
    std::vector<QRectF> boxes = diagram.states();
    for (const EdgeShape& edge : diagram.edges()) {
        boxes.push_back(edge.label);
    }
    std::ranges::sort(boxes, {}, &QRectF::top);
    for (auto box = boxes.begin(); box != boxes.end(); ++box) {
        for (auto other = box + 1; other != boxes.end() && other->top() < box->bottom(); ++other) {
            if (area(*box & *other) > kHiddenShare * std::min(area(*box), area(*other))) {
                return true;
            }
        }
    }
    return false;
}

void layOutAfresh(Canvas& canvas, const std::function<void()>& tidied) {
    QUndoStack& history = canvas.document().undoStack();
    auto* layout = new QObject(&canvas);
    canvas.source().propose(FlowDirection::TopDown, canvas.size());
    QObject::connect(&canvas.source(), &DiagramSource::busyChanged, layout, &QObject::deleteLater);
    QObject::connect(&canvas.source(), &DiagramSource::proposed, layout,
                     [&history, wasClean = history.isClean(), tidied] {
                         // The user has done nothing yet that closing would lose.
                         if (wasClean && history.count() == 1) {
                             history.setClean();
                         }
                         tidied();
                     });
}

} // namespace

void tidyIfCrowded(Canvas& canvas, const std::function<void()>& tidied) {
    const auto check = [&canvas, imported = canvas.document().syntax(), tidied] {
        if (canvas.document().syntax() == imported && canvas.diagram() != nullptr &&
            !storedPlacement(*imported).centres.empty() && isCrowded(*canvas.diagram())) {
            layOutAfresh(canvas, tidied);
        }
    };
    QObject::connect(&canvas.source(), &DiagramSource::changed, &canvas, check, Qt::SingleShotConnection);
}

} // namespace pathfront::inline window
