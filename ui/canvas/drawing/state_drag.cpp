#include "ui/canvas/drawing/state_drag.h"

#include "ui/diagram/layout/moving.h"

#include <QPainter>

namespace pathfront::inline canvas {

StateDrag::StateDrag(Canvas& canvas, const Grip& grip)
    : canvas_(canvas), grip_(grip), start_(*canvas.diagram()->boxOf(grip.element)),
      selected_(canvas.drawing().selected()), moved_(withInnerStates(canvas.diagram()->content(), selected_)) {
    const DiagramContent& content = canvas.diagram()->content();
    const StateContent* outermost = content.state(grip.element);
    while (outermost->parent >= 0 && moved_.contains(content.states[outermost->parent].id)) {
        outermost = &content.states[outermost->parent];
    }
    home_ = parent_ = levelOf(content, outermost->id);
    keepsParent_ = outermost->kind == StateContent::Kind::Region || outermost->id == content.opened;
}

ElementId StateDrag::parentAt(QPointF point) const {
    const Diagram& diagram = *canvas_.diagram();
    for (std::size_t i = diagram.states().size(); i-- > 0;) {
        const StateContent& state = diagram.content().states[i];
        const bool couldHold =
            !state.isArea() && !state.collapsed && !state.final && state.kind == StateContent::Kind::Plain;
        if (couldHold && diagram.states()[i].contains(point) && !moved_.contains(state.id)) {
            return state.id;
        }
    }
    return levelAt(diagram, point, home_, moved_);
}

void StateDrag::moveTo(QPointF point, Qt::KeyboardModifiers modifiers) {
    const QPointF wish = start_.center() + point - grip_.point;
    snap_ = modifiers.testFlag(Qt::AltModifier) ? Snap{wish, {}} : canvas_.snap(wish, moved_);
    const ElementId parent = keepsParent_ || modifiers.testFlag(Qt::ShiftModifier) ? home_ : parentAt(point);
    if ((parent == home_) != (parent_ == home_)) {
        canvas_.endPreview(); // so that the containers that have grown go back to their size
    }
    parent_ = parent;
    change_ = shiftedElements(*canvas_.diagram(), selected_, snap_.point - start_.center());
    canvas_.preview(change_, parent_ == home_ ? std::set<ElementId>() : selected_);
}

void StateDrag::finish() {
    canvas_.report(parent_ == home_ ? canvas_.drawing().place(Canvas::tr("Move"), change_)
                                    : canvas_.drawing().dropSelected(change_, parent_));
}

void StateDrag::paint(QPainter& painter) const {
    if (parent_ != home_) {
        paintReceiver(painter, canvas_, parent_, rectAround(snap_.point, start_.size()));
    }
    painter.setPen(QPen(canvas_.colours().accent, 0, Qt::DashLine));
    painter.drawLines(snap_.guides);
}

void paintReceiver(QPainter& painter, const Canvas& canvas, ElementId parent, const QRectF& box) {
    constexpr double kPadding = 12;
    if (const std::optional<QRectF> outer = canvas.diagram()->boxOf(parent)) {
        QColor wash = canvas.colours().accent;
        painter.setPen(QPen(wash, 2));
        wash.setAlpha(24);
        painter.setBrush(wash);
        painter.drawRoundedRect(*outer | grown(box, kPadding), stateRadius, stateRadius);
    }
}

} // namespace pathfront::inline canvas
