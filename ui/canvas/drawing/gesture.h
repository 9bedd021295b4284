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

/// The gesture that a drag from `grip` starts.
std::unique_ptr<Gesture> gestureFrom(Canvas& canvas, const Grip& grip);

} // namespace pathfront::inline canvas
