#include "ui/diagram/painting/edge_shape.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pathfront::inline diagram {
namespace {

bool isInside(const EdgeEnd& end, QPointF point) {
    const QPointF way = point - end.box.center();
    switch (end.outline) {
    case EdgeEnd::Outline::Diamond:
        return std::abs(way.x()) / end.box.width() + std::abs(way.y()) / end.box.height() <= 0.5;
    case EdgeEnd::Outline::Circle: return lengthOf(way) <= end.box.width() / 2 - 2;
    default: return lengthOf(point - nearestIn(grown(end.box, -stateRadius), point)) <= stateRadius;
    }
}

/// Where a line from inside a state towards `outside` crosses its border.
QPointF borderPoint(const EdgeEnd& end, QPointF outside, bool squarely) {
    QPointF inside = end.box.center();
    if (end.outline == EdgeEnd::Outline::Area || (squarely && facesSide(end.box, outside))) {
        const bool isMark = end.outline == EdgeEnd::Outline::Diamond || end.outline == EdgeEnd::Outline::Circle;
        const QPointF beyond = outside - nearestIn(end.box, outside);
        const QPointF onAxis = beyond.x() == 0 ? QPointF(outside.x(), inside.y()) : QPointF(inside.x(), outside.y());
        const QPointF near = isMark ? onAxis : nearestIn(grown(end.box, -stateRadius), outside);
        inside = isInside(end, near) ? near : inside;
    }
    while (lengthOf(outside - inside) > 0.05) {
        const QPointF halfway = (inside + outside) / 2;
        (isInside(end, halfway) ? inside : outside) = halfway;
    }
    return inside;
}

/// Where an edge inside a container meets its border: straight on if it comes squarely from `before` to `last`, and
/// otherwise at the nearest side that has no title.
QPointF innerBorderPoint(const QRectF& box, QPointF before, QPointF last) {
    QPointF way = last - before;
    if ((way.x() == 0) == (way.y() == 0)) {
        const double left = last.x() - box.left();
        const double right = box.right() - last.x();
        way = box.bottom() - last.y() < std::min(left, right) ? QPointF(0, 1) : QPointF(left < right ? -1 : 1, 0);
    }
    return nearestIn(box, last + unitOf(way) * (box.width() + box.height()));
}

/// The part of a container that is nearest to a point and as large as a plain state. Edges aim there.
QRectF facingPart(const EdgeEnd& end, QPointF point) {
    if (end.outline != EdgeEnd::Outline::Area) {
        return end.box;
    }
    const QSizeF size = smallestState.boundedTo(end.box.size() - QSizeF(2, 2));
    return rectAround(nearestIn(rectAround(end.box.center(), end.box.size() - size), point), size);
}

std::pair<QRectF, QRectF> facingParts(const EdgeEnd& source, const EdgeEnd& target) {
    const QRectF from = facingPart(source, target.box.center());
    const QRectF to = facingPart(target, from.center());
    return {facingPart(source, to.center()), to};
}

/// Puts a history's H just inside the border that the edge has reached, or on it where there is no room.
void endOnHistory(EdgeShape& shape, const EdgeEnd& target, QPointF heading, bool fromInside) {
    const QPointF within = shape.tip + heading * (fromInside ? -1 : 1) * (historyRadius + 4);
    const bool fits = target.outline == EdgeEnd::Outline::Area && !grown(target.header, historyRadius).contains(within);
    shape.history = fits ? within : shape.tip;
    shape.tip = *shape.history - heading * historyRadius;
}

/// Which end of an edge, if any, is a container that holds the other.
enum class Holder { None, Source, Target };

EdgeShape edgeThrough(const EdgeEnd& source, QPolygonF via, const EdgeEnd& target, History history = History::None,
                      Holder holder = Holder::None) {
    // A container may have grown or shrunk past the points next to it.
    const auto isPassed = [](const EdgeEnd& end, QPointF point, bool holds) {
        return end.outline == EdgeEnd::Outline::Area && end.box.contains(point) != holds;
    };
    while (via.size() > (holder == Holder::None ? 0 : 1) && isPassed(source, via.first(), holder == Holder::Source)) {
        via.removeFirst();
    }
    while (via.size() > (holder == Holder::None ? 0 : 1) && isPassed(target, via.last(), holder == Holder::Target)) {
        via.removeLast();
    }
    const bool bent = !via.isEmpty();
    const auto [from, to] = facingParts(source, target);
    const QPointF first = bent ? via.first() : to.center();
    const QPointF last = bent ? via.last() : from.center();
    const QPointF start = holder == Holder::Source ? innerBorderPoint(source.box, via.value(1, first), first)
                                                   : borderPoint(source, first, bent);
    EdgeShape shape;
    shape.tip = holder == Holder::Target ? innerBorderPoint(target.box, via.value(via.size() - 2, last), last)
                                         : borderPoint(target, last, bent);
    const bool aslant = !bent && (source.outline == EdgeEnd::Outline::Area || target.outline == EdgeEnd::Outline::Area);
    const QPointF heading = unitOf(shape.tip - (aslant ? start : last));
    if (history != History::None) {
        endOnHistory(shape, target, heading, holder == Holder::Target);
        while (!via.isEmpty() && lengthOf(via.last() - *shape.history) < historyRadius + arrowLength + 2) {
            via.removeLast();
        }
    }
    QPolygonF points;
    points << start << via << shape.tip - heading * arrowLength;
    shape.curve = Curve::through(points);
    return shape;
}

/// By default, the label lies before the inner state if the edge comes from the border, and after it otherwise.
EdgeShape inwardEdge(const TransitionContent& transition, const EdgeEnd& source, const EdgeEnd& target,
                     const EdgeRoute& route) {
    const bool fromBorder = transition.source == transition.level;
    const EdgeEnd& inner = fromBorder ? target : source;
    const QRectF beside = inner.outer.isNull() ? inner.footprint : inner.outer;
    const double reach = loopReach + transition.label.size.width() / 2;
    const QPointF label = route.label.value_or(QPointF(fromBorder ? beside.left() - reach : beside.right() + reach,
                                                       inner.box.center().y() + transition.lane.y()));
    EdgeShape shape = edgeThrough(source, route.via.isEmpty() ? QPolygonF({label}) : route.via, target,
                                  transition.history, fromBorder ? Holder::Source : Holder::Target);
    shape.label = rectAround(route.via.isEmpty() ? label : route.via[route.via.size() / 2], {});
    return shape;
}

EdgeShape sideLoop(const TransitionContent& loop, const QRectF& state) {
    const QPointF foot = loopFootOn(state, loop);
    const auto at = [&](double out, double down) {
        return foot + QPointF(std::copysign(out, loop.loopFoot.x()), down);
    };
    EdgeShape shape;
    shape.curve.controls << at(0, -8) << at(12, -12) << at(loopReach, -12) << at(loopReach, 0) << at(loopReach, 9)
                         << at(17, 11) << at(arrowLength, 9.3);
    shape.tip = at(0, 7.5);
    if (loop.history != History::None) {
        shape.history = at(0, 7.5) * 2 - at(historyRadius, 7.5);
    }
    return shape;
}

/// From the state to the label if it stays, and otherwise an arrow the other way.
EdgeShape stubBetween(const EdgeEnd& state, const QRectF& label, bool stays) {
    const QPointF foot = borderPoint(state, label.center(), true);
    const QPointF end = nearestIn(label, foot);
    EdgeShape shape;
    shape.tip = stays ? end : foot;
    shape.curve =
        Curve::through(stays ? QPolygonF({foot, end}) : QPolygonF({end, foot + unitOf(end - foot) * arrowLength}));
    return shape;
}

/// A label in a header needs no line if it stays, and else an arrow to the border.
EdgeShape stubInHeader(const QRectF& state, const QRectF& label, bool stays) {
    const QPointF start(label.left(), label.center().y());
    EdgeShape shape;
    shape.tip = stays ? start : QPointF(state.left(), start.y());
    shape.curve = Curve::through(QPolygonF({start, shape.tip + QPointF(stays ? 0 : arrowLength, 0)}));
    return shape;
}

/// An end as the default course sees it: a label stays outside the containers that the edge leaves.
EdgeEnd laneEnd(const EdgeEnd& end, const QRectF& part) {
    return {part, end.outer.isNull() ? end.footprint : end.outer};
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
    if (!leavesBySide || std::abs(outside - side) <= loopReach || end.outline != EdgeEnd::Outline::Rounded ||
        !end.outer.isNull()) {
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
    const auto [sourcePart, targetPart] = facingParts(source, target);
    const QPointF heading = unitOf(targetPart.center() - sourcePart.center());
    const QPointF from = sourcePart.center() + heading * reachOf(laneEnd(source, sourcePart), heading);
    const QPointF to = targetPart.center() - heading * reachOf(laneEnd(target, targetPart), -heading);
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

QRectF boundsOfArrow(const EdgeShape& shape) {
    const QRectF arrow = grown(shape.curve.controls.boundingRect(), arrowLength);
    return shape.history ? arrow | rectAround(*shape.history, QSizeF(2, 2) * historyRadius) : arrow;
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
        label = route.label.value_or(loopLabelOn(source.box, transition));
        const QRectF box = rectAround(label, transition.label.size);
        if (transition.inHeader) {
            shape = stubInHeader(source.box, box, transition.stays);
        } else if (transition.outside || transition.history != History::None) {
            shape = shapeSpur(box, source, route.via, !transition.leadsOut, transition.history);
        } else {
            shape = stubBetween(source, box, transition.stays);
        }
    } else if (transition.isInward()) {
        shape = inwardEdge(transition, source, target, route);
        label = shape.label.center();
    } else if (!route.via.isEmpty() && !transition.inHeader) {
        const bool pinched = transition.isLoop() && route.via.size() == 1;
        shape = edgeThrough(source, pinched ? openedLoop(source.box, route.via.first()) : route.via, target,
                            transition.history);
        label = shape.curve.middle();
    } else if (transition.isLoop()) {
        shape = sideLoop(transition, source.box);
        label = loopLabelOn(source.box, transition);
    } else {
        const EdgeRoute lane = laneOf(transition, source, target);
        shape = edgeThrough(source, lane.via, target, transition.history);
        label = *lane.label;
    }
    shape.joinsLabel = transition.isStub();
    shape.label = rectAround(route.label.value_or(label), transition.label.size);
    shape.bounds = boundsOfArrow(shape) | shape.label;
    return shape;
}

EdgeShape shapeSpur(const QRectF& label, const EdgeEnd& state, const QPolygonF& via, bool toState, History history) {
    const EdgeEnd end{grown(label, 0.5), label};
    EdgeShape shape = toState ? edgeThrough(end, via, state, history) : edgeThrough(state, via, end);
    shape.bounds = boundsOfArrow(shape);
    return shape;
}

} // namespace pathfront::inline diagram
