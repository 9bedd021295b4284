#pragma once

#include "ui/canvas/drawing/canvas.h"

namespace pathfront::inline canvas {

/// Moves the selected states, into whichever state or region the pointer ends in. With Shift they keep their parents,
/// which grow.
class StateDrag : public Gesture {
public:
    StateDrag(Canvas& canvas, const Grip& grip);

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void finish() override;
    void paint(QPainter& painter) const override;

private:
    ElementId parentAt(QPointF point) const;

    Canvas& canvas_;
    Grip grip_;
    QRectF start_;
    std::set<ElementId> selected_;
    std::set<ElementId> moved_; ///< those, with the states inside them
    ElementId home_ = 0;
    ElementId parent_ = 0;
    bool keepsParent_ = false;
    Snap snap_;
    Placement change_;
};

/// Outlines the state or region that is to receive a box, as large as it will then be. Paints nothing for 0.
void paintReceiver(QPainter& painter, const Canvas& canvas, ElementId parent, const QRectF& box);

} // namespace pathfront::inline canvas
