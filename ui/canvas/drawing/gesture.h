#pragma once

#include "ui/canvas/drawing/grip.h"

class QPainter;

namespace pathfront::inline canvas {

class Canvas;

/// One drag, in the diagram's coordinates. The document changes only in finish(), so dropping a gesture cancels it.
/// The diagram must not change while it lasts.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) = 0;
    virtual void finish() = 0;
    virtual void paint(QPainter& painter) const = 0;
};

/// Moves the selected states, or else the selected labels.
std::unique_ptr<Gesture> moveGesture(Canvas& canvas, const Grip& grip);
/// Bends an edge, from its curve or one of its bends.
std::unique_ptr<Gesture> bendGesture(Canvas& canvas, const Grip& grip);
/// Draws a new transition from a state's rim, or takes a transition's tail or head to another state.
std::unique_ptr<Gesture> connectGesture(Canvas& canvas, const Grip& grip);
/// Adds what a rectangle touches to the selection.
std::unique_ptr<Gesture> bandGesture(Canvas& canvas, const Grip& grip);

} // namespace pathfront::inline canvas
