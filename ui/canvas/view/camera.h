#pragma once

#include <QRectF>
#include <QTransform>

namespace pathfront::inline canvas {

/// Which part of a diagram a view shows.
struct Camera {
    double zoom = 1;
    QPointF origin; ///< where the diagram's (0, 0) is in the view

    /// Centres `bounds` in a view with a margin, enlarging a small diagram only a little.
    static Camera fitting(const QRectF& bounds, QSizeF view);

    QPointF toView(QPointF point) const { return point * zoom + origin; }

    QPointF toDiagram(QPointF point) const { return (point - origin) / zoom; }

    QRectF toView(const QRectF& rect) const { return {toView(rect.topLeft()), rect.size() * zoom}; }

    QRectF toDiagram(const QRectF& rect) const { return {toDiagram(rect.topLeft()), rect.size() / zoom}; }

    QTransform transform() const { return {zoom, 0, 0, zoom, origin.x(), origin.y()}; }

    /// At another zoom, with the same spot under `anchor`.
    Camera zoomed(double newZoom, QPointF anchor) const { return {newZoom, anchor - toDiagram(anchor) * newZoom}; }

    bool operator==(const Camera&) const = default;
};

} // namespace pathfront::inline canvas
