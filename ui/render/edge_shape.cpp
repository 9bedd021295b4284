#include "ui/render/edge_shape.h"

#include <cmath>

namespace pathfront {
namespace {

QPointF nearestIn(const QRectF& rect, QPointF point) {
    return {std::clamp(point.x(), rect.left(), rect.right()), std::clamp(point.y(), rect.top(), rect.bottom())};
}

/// Where a line from inside a state towards `outside` crosses its rounded border.
QPointF borderPoint(const QRectF& state, QPointF outside, bool squarely) {
    const QRectF core = grown(state, -stateRadius);
    QPointF inside = squarely && facesSide(state, outside) ? nearestIn(core, outside) : state.center();
    while (lengthOf(outside - inside) > 0.05) {
        const QPointF halfway = (inside + outside) / 2;
        (lengthOf(halfway - nearestIn(core, halfway)) <= stateRadius ? inside : outside) = halfway;
    }
    return inside;
}

EdgeShape edgeThrough(const QRectF& source, const QPolygonF& via, const QRectF& target) {
    const bool bent = !via.isEmpty();
    const QPointF first = bent ? via.first() : target.center();
    const QPointF last = bent ? via.last() : source.center();
    EdgeShape shape;
    shape.tip = borderPoint(target, last, bent);
    QPolygonF points;
    points << borderPoint(source, first, bent) << via << shape.tip + unitOf(last - shape.tip) * arrowLength;
    shape.curve = Curve::through(points);
    return shape;
}

EdgeShape sideLoop(const TransitionContent& loop, const QRectF& state) {
    const QPointF foot = state.center() + loop.loopFoot;
    const auto at = [&](double out, double down) {
        return foot + QPointF(std::copysign(out, loop.loopFoot.x()), down);
    };
    EdgeShape shape;
    shape.curve.controls << at(0, -8) << at(12, -12) << at(loopReach, -12) << at(loopReach, 0) << at(loopReach, 9)
                         << at(17, 11) << at(arrowLength, 9.3);
    shape.tip = at(0, 7.5);
    return shape;
}

/// Keeps the transitions between two states side by side, each running straight under its own label.
QPolygonF laneOf(const TransitionContent& transition, const QRectF& source, const QRectF& target) {
    if (transition.lane.isNull()) {
        return {};
    }
    const QPointF from = borderPoint(source, target.center(), false);
    const QPointF to = borderPoint(target, source.center(), false);
    const QPointF heading = unitOf(target.center() - source.center());
    const QPointF normal = QPointF(-heading.y(), heading.x()) * (transition.source < transition.target ? 1 : -1);
    const auto spread = [](QPointF direction, double width, double height) {
        return std::abs(direction.x()) * width + std::abs(direction.y()) * height;
    };
    const QPointF middle = (from + to) / 2 + normal * spread(normal, transition.lane.x(), transition.lane.y());
    const QSizeF label = transition.label.size;
    const double half = std::min(spread(heading, label.width(), label.height()) / 2, lengthOf(to - from) / 3);
    return QPolygonF({middle - heading * half, middle + heading * half});
}

/// A loop through one point would go out and back along the same line.
QPolygonF openedLoop(const QRectF& state, QPointF apex) {
    const QPointF out = unitOf(apex - state.center());
    const QPointF side(-out.y(), out.x());
    constexpr double radius = 14;
    return QPolygonF({apex - (out + side) * radius, apex, apex - (out - side) * radius});
}

} // namespace

bool facesSide(const QRectF& state, QPointF point) {
    const QPointF beyond = point - nearestIn(state, point);
    return (beyond.x() == 0) != (beyond.y() == 0);
}

EdgeShape shapeEdge(const TransitionContent& transition, const QRectF& source, const QRectF& target,
                    const EdgeRoute& route) {
    EdgeShape shape;
    QPointF label;
    if (transition.isLoop() && route.via.isEmpty()) {
        shape = sideLoop(transition, source);
        label = source.center() + loopLabelOffset(transition);
    } else {
        QPolygonF via = route.via.isEmpty() ? laneOf(transition, source, target) : route.via;
        if (transition.isLoop() && via.size() == 1) {
            via = openedLoop(source, via.first());
        }
        shape = edgeThrough(source, via, target);
        label = shape.curve.middle();
    }
    shape.label = rectAround(route.label.value_or(label), transition.label.size);
    shape.bounds = grown(shape.curve.controls.boundingRect(), arrowLength) | shape.label;
    return shape;
}

} // namespace pathfront
