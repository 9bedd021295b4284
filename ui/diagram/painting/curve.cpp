#include "ui/diagram/painting/curve.h"

#include <algorithm>
#include <cmath>

namespace pathfront::inline diagram {
namespace {

/// The harmonic mean, or 0 at a turning point: Fritsch and Butland's slope for monotone interpolation (1984).
double monotoneSlope(double before, double after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

QPointF tangentAt(const QPolygonF& points, qsizetype i) {
    if (i == 0 || i + 1 == points.size()) {
        return unitOf(i == 0 ? points[1] - points[0] : points[i] - points[i - 1]);
    }
    const QPointF before = unitOf(points[i] - points[i - 1]);
    const QPointF after = unitOf(points[i + 1] - points[i]);
    const QPointF slope(monotoneSlope(before.x(), after.x()), monotoneSlope(before.y(), after.y()));
    return slope.isNull() ? slope : unitOf(slope);
}

/// As long a handle as gives a round bend, short of leaving the chord's box.
QPointF handleAlong(QPointF tangent, QPointF chord) {
    constexpr double deepest = 0.8;
    double length = 0.42 * lengthOf(chord);
    if (tangent.x() != 0) {
        length = std::min(length, deepest * std::abs(chord.x() / tangent.x()));
    }
    if (tangent.y() != 0) {
        length = std::min(length, deepest * std::abs(chord.y() / tangent.y()));
    }
    return tangent * length;
}

} // namespace

QRectF rectAround(QPointF centre, QSizeF size) {
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

QRectF grown(const QRectF& rect, double margin) {
    return rect.adjusted(-margin, -margin, margin, margin);
}

QPointF nearestIn(const QRectF& rect, QPointF point) {
    return {std::clamp(point.x(), rect.left(), rect.right()), std::clamp(point.y(), rect.top(), rect.bottom())};
}

double lengthOf(QPointF vector) {
    return std::sqrt(QPointF::dotProduct(vector, vector));
}

QPointF unitOf(QPointF vector) {
    const double length = lengthOf(vector);
    return length > 0 ? vector / length : QPointF(1, 0);
}

Curve Curve::through(const QPolygonF& points) {
    Curve curve;
    curve.controls << points.first();
    for (qsizetype i = 1; i < points.size(); ++i) {
        const QPointF chord = points[i] - points[i - 1];
        curve.controls << points[i - 1] + handleAlong(tangentAt(points, i - 1), chord)
                       << points[i] - handleAlong(tangentAt(points, i), chord) << points[i];
    }
    return curve;
}

QPolygonF Curve::flattened(int stepsPerSegment) const {
    QPolygonF line;
    line << controls.first();
    for (qsizetype i = 0; i + 3 < controls.size(); i += 3) {
        for (int step = 1; step <= stepsPerSegment; ++step) {
            const double t = static_cast<double>(step) / stepsPerSegment;
            const double u = 1 - t;
            line << u * u * u * controls[i] + 3 * u * t * (u * controls[i + 1] + t * controls[i + 2]) +
                        t * t * t * controls[i + 3];
        }
    }
    return line;
}

QPointF Curve::middle() const {
    const QPolygonF line = flattened(2);
    return line[line.size() / 2];
}

QPointF Curve::nearestTo(QPointF point) const {
    const QPolygonF line = flattened();
    QPointF nearest = line.first();
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QPointF step = line[i] - line[i - 1];
        const QPointF heading = unitOf(step);
        const double along = std::clamp(QPointF::dotProduct(point - line[i - 1], heading), 0.0, lengthOf(step));
        const QPointF foot = line[i - 1] + heading * along;
        nearest = lengthOf(foot - point) < lengthOf(nearest - point) ? foot : nearest;
    }
    return nearest;
}

double Curve::distanceTo(QPointF point, double limit) const {
    for (qsizetype i = 0; i + 3 < controls.size(); i += 3) {
        const Curve segment{controls.mid(i, 4)};
        if (grown(segment.controls.boundingRect(), limit).contains(point)) {
            limit = std::min(limit, lengthOf(segment.nearestTo(point) - point));
        }
    }
    return limit;
}

} // namespace pathfront::inline diagram
