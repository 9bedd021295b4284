#include "ui/canvas/drawing/canvas.h"
#include "ui/diagram/layout/moving.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPointer>

// What the mouse, and the keys that are not shortcuts of actions, do on a Canvas.

namespace pathfront::inline canvas {
namespace {

bool extendsSelection(const QMouseEvent* event) {
    return event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

Qt::CursorShape cursorFor(Grip::Part part) {
    switch (part) {
    case Grip::Part::Nothing: return Qt::ArrowCursor;
    case Grip::Part::Rim:
    case Grip::Part::Tail:
    case Grip::Part::Head: return Qt::CrossCursor;
    case Grip::Part::Bend: return Qt::SizeAllCursor;
    default: return Qt::PointingHandCursor;
    }
}

} // namespace

Grip Canvas::gripUnder(QPointF position) const {
    return diagram() ? gripAt(*diagram(), camera().toDiagram(position), pointerReach / zoom(), selection_.single())
                     : Grip();
}

ElementId Canvas::clickedBy(const Grip& grip) const {
    const ElementId area = grip.part == Grip::Part::Nothing ? diagram()->containerAt(grip.point) : 0;
    return area == 0 || area == diagram()->content().opened ? grip.element : area;
}

void Canvas::hover(const Grip& grip) {
    hovered_ = grip;
    setHovered(grip.element);
    setCursor(spaceHeld_ ? Qt::OpenHandCursor : cursorFor(grip.part));
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::MiddleButton || spaceHeld_) {
        DiagramView::mousePressEvent(event);
        return;
    }
    if (event->button() != Qt::LeftButton || !diagram() || !prompts_.commitTyping()) {
        return;
    }
    Grip grip = gripUnder(event->position());
    std::set<ElementId> chosen = selection_.elements();
    // Once a container is selected, all of its inside moves it. Before that, a drag there selects what it holds.
    if (const ElementId area = clickedBy(grip); area != grip.element && chosen.contains(area)) {
        grip = {Grip::Part::Body, area, grip.point};
    }
    if (extendsSelection(event) && chosen.erase(grip.element) > 0) {
        selection_.set(chosen);
        return;
    }
    if (!extendsSelection(event) && !chosen.contains(grip.element)) {
        chosen.clear();
    }
    chosen.insert(grip.element);
    selection_.set(chosen);
    held_ = grip;
    pressedAt_ = event->position();
}

void Canvas::dropGesture() {
    held_.reset();
    gesture_.reset();
    endPreview();
    update();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    if (isPanning()) {
        DiagramView::mouseMoveEvent(event);
    } else if (!held_) {
        hover(gripUnder(position));
    } else if (!gesture_ && (position - pressedAt_).manhattanLength() >= QApplication::startDragDistance()) {
        gesture_ = gestureFrom(*this, *held_);
        setHovered(0);
    }
    if (gesture_) {
        if (const QPointF beyond = position - nearestIn(rect(), position); !beyond.isNull()) {
            panBy(-unitOf(beyond) * std::min(lengthOf(beyond) / 4, 20.0));
        }
        gesture_->moveTo(camera().toDiagram(position), event->modifiers());
        update();
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (isPanning()) {
        DiagramView::mouseReleaseEvent(event);
    } else if (held_ && event->button() == Qt::LeftButton) {
        const ElementId element = clickedBy(*held_);
        // Taken out first, because finishing changes the diagram, which drops whatever gesture is under way.
        if (const std::unique_ptr<Gesture> gesture = std::move(gesture_)) {
            gesture->finish();
            nudges_ = document_.newSeries();
        } else if (!extendsSelection(event)) {
            selection_.set({element});
            if (diagram()->content().transition(element)) {
                Q_EMIT transitionClicked();
            }
        }
        dropGesture();
    }
    hover(gripUnder(event->position()));
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || spaceHeld_ || extendsSelection(event) || !diagram()) {
        mousePressEvent(event);
        return;
    }
    if (!prompts_.commitTyping()) {
        return;
    }
    const Grip grip = gripUnder(event->position());
    if (picking_ && diagram()->content().transition(grip.element)) {
        mousePressEvent(event);
    } else if (grip.part == Grip::Part::Nothing) {
        addStateAt(grip.point);
    } else if (grip.part == Grip::Part::Bend) {
        EdgeRoute route = diagram()->routeOf(grip.element);
        route.via.removeAt(grip.bend);
        report(drawing_.place(tr("Remove Bend"), {{}, {{grip.element, route.via.isEmpty() ? EdgeRoute() : route}}}));
    } else if (const StateContent* state = diagram()->content().state(grip.element);
               state != nullptr && state->collapsed) {
        report(drawing_.setCollapsed(grip.element, false));
    } else {
        selection_.set({grip.element});
        prompts_.edit(grip.element);
    }
}

bool Canvas::isMenuOnEmptyPlace() const {
    return menuSpot_ && gripUnder(camera().toView(*menuSpot_)).part == Grip::Part::Nothing;
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (!diagram() || childAt(event->pos()) || !prompts_.commitTyping()) {
        return;
    }
    dropGesture();
    QPoint position = event->pos();
    if (event->reason() == QContextMenuEvent::Mouse) {
        const Grip grip = gripUnder(position);
        menuSpot_ = grip.point;
        if (!selection_.elements().contains(clickedBy(grip))) {
            selection_.set({clickedBy(grip)});
        }
    } else {
        reveal(selection_.single());
        position = clickPoint(selection_.single()).value_or(rect().center());
    }
    setFocus();
    const QPointer alive = this;
    Q_EMIT menuRequested(mapToGlobal(position));
    if (alive) {
        menuSpot_.reset();
    }
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, QPointF> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    const std::set<ElementId> selected = drawing_.selected();
    if (!selected.contains(cursor_)) {
        cursor_ = selected.empty() ? 0 : *selected.begin();
    }
    if (!diagram()) {
        event->ignore();
    } else if (key == Qt::Key_Escape) {
        if (!gesture_ && selected.empty() && source().opened() != 0) {
            source().openParent();
        } else if (!gesture_) {
            selection_.set({});
        }
        dropGesture();
        source().cancel();
    } else if (key == Qt::Key_Space) {
        spaceHeld_ = true;
        hover({});
    } else if (key == Qt::Key_PageDown || key == Qt::Key_PageUp) {
        goTo(elementAfter(*diagram(), cursor_, key == Qt::Key_PageUp), event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (arrows.contains(key) && (cursor_ != 0 || event->modifiers().testFlag(Qt::ControlModifier))) {
        pressArrow(arrows.at(key), event->modifiers());
    } else {
        DiagramView::keyPressEvent(event);
    }
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        spaceHeld_ = false;
        hover({});
    }
    DiagramView::keyReleaseEvent(event);
}

void Canvas::pressArrow(QPointF direction, Qt::KeyboardModifiers modifiers) {
    const bool shift = modifiers.testFlag(Qt::ShiftModifier);
    const QPointF step = direction * (shift ? 1 : gridPitch);
    if (modifiers.testFlag(Qt::ControlModifier)) {
        goTo(cursor_ == 0 ? elementAfter(*diagram(), 0, false) : elementTowards(*diagram(), cursor_, direction), shift);
        return;
    }
    if (modifiers.testFlag(Qt::AltModifier) && diagram()->content().transition(cursor_)) {
        const QPointF grip = diagram()->edgeOf(cursor_).curve.middle();
        report(drawing_.place(tr("Bend"), bentThrough(*diagram(), newBend(*diagram(), cursor_, grip), grip + step),
                              nudges_));
    } else {
        report(drawing_.place(tr("Move"), shiftedElements(*diagram(), drawing_.selected(), step), nudges_));
    }
    reveal(cursor_);
}

void Canvas::goTo(ElementId element, bool extending) {
    if (element != 0) {
        std::set<ElementId> chosen = extending ? selection_.elements() : std::set<ElementId>();
        chosen.insert(cursor_ = element);
        selection_.set(std::move(chosen));
        reveal(element);
    }
}

} // namespace pathfront::inline canvas
