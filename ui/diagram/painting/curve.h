#pragma once

#include <QPolygonF>
#include <QRectF>

namespace pathfront::inline diagram {

QRectF rectAround(QPointF centre, QSizeF size);
QRectF grown(const QRectF& rect, double margin);
/// The point of a rectangle, or in it, that is nearest.
QPointF nearestIn(const QRectF& rect, QPointF point);
double lengthOf(QPointF vector);
/// Points right if the vector is zero.
QPointF unitOf(QPointF vector);

/// Cubic Bézier segments, end to end. Unlike a QPainterPath it caches nothing, so threads can share it.
struct Curve {
    QPolygonF controls; ///< the start, then three for each segment

    /// Smooth, and never outside the box of two consecutive points, so points in line give a straight stretch.
    static Curve through(const QPolygonF& points);

    QPolygonF flattened(int stepsPerSegment = 12) const;
    QPointF middle() const;
    QPointF nearestTo(QPointF point) const;
    /// At most `limit`; segments further off than that cost almost nothing.
    double distanceTo(QPointF point, double limit) const;
};

} // namespace pathfront::inline diagram
