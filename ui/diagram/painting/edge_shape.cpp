#include "ui/diagram/painting/edge_shape.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pathfront::inline diagram {
namespace {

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

/// From the state to the label if it stays, and otherwise an arrow the other way.
EdgeShape stubBetween(const QRectF& state, const QRectF& label, bool stays) {
    const QPointF foot = borderPoint(state, label.center(), true);
    const QPointF end = nearestIn(label, foot);
    EdgeShape shape;
    shape.tip = stays ? end : foot;
    shape.curve =
        Curve::through(stays ? QPolygonF({foot, end}) : QPolygonF({end, foot + unitOf(end - foot) * arrowLength}));
    return shape;
}

/// How far it is from a state's centre, along a unit vector, to the border of its footprint.
double reachOf(const EdgeEnd& end, QPointF heading) {
    const QRectF around = end.footprint.translated(-end.box.center());
    const auto reach = [](double step, double low, double high) {
        return step == 0 ? std::numeric_limits<double>::infinity() : (step < 0 ? low : high) / step;
    };
    return std::min(reach(heading.x(), around.left(), around.right()),
                    reach(heading.y(), around.top(), around.bottom()));
}

/// Points that lead over or under a state's self-loops, if they lie in the way to `goal`.
QPolygonF roundLoops(const EdgeEnd& end, QPointF goal) {
    const QPointF way = goal - end.box.center();
    const double side = way.x() < 0 ? end.box.left() : end.box.right();
    const double outside = way.x() < 0 ? end.footprint.left() : end.footprint.right();
    const bool leavesBySide = std::abs(way.y()) * end.box.width() < std::abs(way.x()) * end.box.height();
    if (!leavesBySide || std::abs(outside - side) <= loopReach) {
        return {};
    }
    // The further a goal is off to one side, the wider its detour, which keeps parallel edges apart.
    const double berth = std::min(std::abs(way.y()) / 6, 24.0);
    const double down = std::copysign(1.0, way.y());
    const double level = way.y() < 0 ? end.box.top() : end.box.bottom();
    const double inward = -std::copysign(1.0, way.x());
    const double lane = level + down * (24 + berth);
    return QPolygonF({{side + inward * (14 + berth), level + down * 12},
                      {side + inward * berth, lane},
                      {outside + inward * loopReach, lane}});
}

/// The default course: labels stand side by side in the space between two states, each edge straight under its own.
EdgeRoute laneOf(const TransitionContent& transition, const EdgeEnd& source, const EdgeEnd& target) {
    const QPointF heading = unitOf(target.box.center() - source.box.center());
    const QPointF from = source.box.center() + heading * reachOf(source, heading);
    const QPointF to = target.box.center() - heading * reachOf(target, -heading);
    const QPointF normal = QPointF(-heading.y(), heading.x()) * (transition.source < transition.target ? 1 : -1);
    const auto spread = [](QPointF direction, double width, double height) {
        return std::abs(direction.x()) * width + std::abs(direction.y()) * height;
    };
    const QPointF middle = (from + to) / 2 + normal * spread(normal, transition.lane.x(), transition.lane.y());
    QPolygonF via = roundLoops(source, middle);
    const QPolygonF arrival = roundLoops(target, middle);
    if (transition.lane.isNull() && via.isEmpty() && arrival.isEmpty()) {
        return {{}, middle};
    }
    const QSizeF label = transition.label.size;
    const double half = std::min(spread(heading, label.width(), label.height()) / 2, lengthOf(to - from) / 3);
    via << middle - heading * half << middle + heading * half;
    std::ranges::reverse_copy(arrival, std::back_inserter(via));
    return {via, middle};
}

/// A loop through one point would go out and back along the same line.
QPolygonF openedLoop(const QRectF& state, QPointF apex) {
    const QPointF out = unitOf(apex - state.center());
    const QPointF side(-out.y(), out.x());
    constexpr double radius = 14;
    return QPolygonF({apex - (out + side) * radius, apex, apex - (out - side) * radius});
}

} // namespace

std::optional<QPointF> EdgeShape::leaderFoot() const {
    const QPointF foot = curve.nearestTo(label.center());
    return joinsLabel || grown(label, 6).contains(foot) ? std::nullopt : std::optional(foot);
}

bool facesSide(const QRectF& state, QPointF point) {
    const QPointF beyond = point - nearestIn(state, point);
    return (beyond.x() == 0) != (beyond.y() == 0);
}

EdgeShape shapeEdge(const TransitionContent& transition, const EdgeEnd& source, const EdgeEnd& target,
                    const EdgeRoute& route) {
    EdgeShape shape;
    QPointF label;
    if (transition.isStub()) {
        label = route.label.value_or(source.box.center() + loopLabelOffset(transition));
        shape = stubBetween(source.box, rectAround(label, transition.label.size), transition.stays);
    } else if (!route.via.isEmpty()) {
        const bool pinched = transition.isLoop() && route.via.size() == 1;
        shape = edgeThrough(source.box, pinched ? openedLoop(source.box, route.via.first()) : route.via, target.box);
        label = shape.curve.middle();
    } else if (transition.isLoop()) {
        shape = sideLoop(transition, source.box);
        label = source.box.center() + loopLabelOffset(transition);
    } else {
        const EdgeRoute lane = laneOf(transition, source, target);
        shape = edgeThrough(source.box, lane.via, target.box);
        label = *lane.label;
    }
    shape.joinsLabel = transition.isStub();
    shape.label = rectAround(route.label.value_or(label), transition.label.size);
    shape.bounds = grown(shape.curve.controls.boundingRect(), arrowLength) | shape.label;
    return shape;
}

} // namespace pathfront::inline diagram
