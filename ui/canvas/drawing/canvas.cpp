#include "ui/canvas/drawing/canvas.h"

#include "ui/canvas/drawing/marking.h"
#include "ui/diagram/painting/diagram.h"

#include <QEvent>
#include <QLineF>
#include <QPainter>

#include <cmath>

namespace pathfront::inline canvas {

Canvas::Canvas(Document& document, Selection& selection, Highlight& highlight)
    : document_(document), selection_(selection), drawing_(document, selection, source()), prompts_(*this) {
    setAccessibleDescription(tr("The model's states and transitions. N adds a state, T a transition, Enter edits, "
                                "Page Up and Page Down go through the elements, and the menu key lists the rest."));
    document.listen(Document::Replaced, this, [this] {
        prompts_.dismiss();
        source().setTree(document_.syntax());
    });
    document.listen(Document::Edited, this, [this] { source().updateTree(document_.syntax()); });
    connect(&source(), &DiagramSource::changed, this, [this] {
        dropGesture();
        hover({});
    });
    connect(&source(), &DiagramSource::proposed, this, [this](const Placement& placement) {
        report(drawing_.placeAnew(placement));
        fit();
    });
    connect(&selection, &Selection::changed, this, [this] { nudges_ = document_.newSeries(); });
    keepMarked(*this, document, selection, highlight);
    source().setTree(document.syntax());
}

Snap Canvas::snap(QPointF point, const std::set<ElementId>& ignored) const {
    if (!snapping_) {
        return {point, {}};
    }
    const QRectF area = camera().toDiagram(QRectF(rect()));
    const auto inLine = [&](QPointF axis) {
        std::optional<QPointF> best;
        double least = pointerReach / zoom();
        for (std::size_t i = 0; i < diagram()->states().size(); ++i) {
            const QRectF& box = diagram()->states()[i];
            const double offset = std::abs(QPointF::dotProduct(box.center() - point, axis));
            if (offset < least && area.intersects(box) &&
                diagram()->content().states[i].kind != StateContent::Kind::Region &&
                !ignored.contains(diagram()->content().states[i].id)) {
                least = offset;
                best = box.center();
            }
        }
        return best;
    };
    const QPointF onGrid = QPointF((point / gridPitch).toPoint()) * gridPitch;
    const std::optional<QPointF> column = inLine({1, 0});
    const std::optional<QPointF> row = inLine({0, 1});
    Snap snap{{column.value_or(onGrid).x(), row.value_or(onGrid).y()}, {}};
    for (const auto& other : {column, row}) {
        if (other) {
            snap.guides << QLineF(*other, snap.point);
        }
    }
    return snap;
}

QPointF Canvas::freeSpot() const {
    constexpr double room = 60;
    const QPoint pointer = mapFromGlobal(QCursor::pos());
    const bool pointed = underMouse() && rect().contains(pointer);
    QPointF spot = menuSpot_.value_or(camera().toDiagram(pointed ? pointer : rect().center()));
    const auto isInContainer = [this](QPointF point) {
        return diagram()->content().opened == 0 &&
               diagram()->containerAt(point) + diagram()->containerAt(point - QPointF(0, room)) != 0;
    };
    while (!menuSpot_ && (stateNear(*diagram(), spot, room) != 0 || diagram()->elementAt(spot, 0) != 0 ||
                          (!pointed && isInContainer(spot)))) {
        spot.ry() += 2 * room;
    }
    return spot;
}

void Canvas::addStateAt(QPointF point) {
    if (report(drawing_.addState(snap(point).point))) {
        prompts_.rename(selection_.single());
    }
}

bool Canvas::report(const QString& refusal) {
    if (!refusal.isEmpty()) {
        Q_EMIT refused(refusal);
    }
    return refusal.isEmpty();
}

bool Canvas::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusIn || type == QEvent::FocusOut) {
        spaceHeld_ = false;
    } else if (type == QEvent::Show || type == QEvent::Hide) {
        Q_EMIT visibilityChanged();
    } else if (type == QEvent::Leave) {
        hover({});
    }
    return DiagramView::event(event);
}

void Canvas::paintEvent(QPaintEvent* event) {
    DiagramView::paintEvent(event);
    if (!diagram()) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (diagram()->states().empty()) {
        paintWelcome(painter);
    }
    paintHandles(painter);
    if (gesture_) {
        painter.setTransform(camera().transform());
        gesture_->paint(painter);
    }
}

void Canvas::paintHandles(QPainter& painter) const {
    const DiagramPalette ink = colours();
    for (const Grip& handle : handlesOf(shownDiagram(), selection_.single())) {
        const bool bend = handle.part == Grip::Part::Bend;
        painter.setPen(QPen(bend ? ink.canvas : ink.accent, 1.6));
        painter.setBrush(bend ? ink.accent : ink.canvas);
        painter.drawEllipse(camera().toView(handle.point), 4.2, 4.2);
    }
    if (gesture_ || !diagram()->content().state(hovered_.element)) {
        return;
    }
    // Four buds show that a transition can be pulled out of the border.
    const QRectF box = camera().toView(*diagram()->boxOf(hovered_.element));
    const double radius = std::min(6.0, box.height() / 5);
    const QPointF middle = box.center();
    for (const QPointF bud : {QPointF(box.left(), middle.y()), QPointF(box.right(), middle.y()),
                              QPointF(middle.x(), box.top()), QPointF(middle.x(), box.bottom())}) {
        painter.setPen(QPen(ink.canvas, 1.3));
        painter.setBrush(ink.accent);
        painter.drawEllipse(bud, radius, radius);
        for (const QPointF arm : {QPointF(0.4 * radius, 0), QPointF(0, 0.4 * radius)}) {
            painter.drawLine(bud - arm, bud + arm);
        }
    }
}

void Canvas::paintWelcome(QPainter& painter) const {
    const Typography typography;
    const QRect text = rect().adjusted(20, 0, -20, 0);
    painter.setFont(typography.font(TextStyle::State));
    painter.setPen(colours().text);
    painter.drawText(text.adjusted(0, 0, 0, -height() / 2 - 16), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap,
                     tr("Double-click anywhere to add the first state"));
    painter.setFont(font());
    painter.setPen(colours().mutedText);
    painter.drawText(text.adjusted(0, height() / 2 - 6, 0, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                     tr("Or press N. Then drag from the state's border to draw a transition."));
}

} // namespace pathfront::inline canvas
