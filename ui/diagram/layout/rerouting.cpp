#include "ui/diagram/layout/rerouting.h"

#include "ui/diagram/painting/grid_router.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace pathfront::inline diagram {
namespace {

/// The clear spot on a way that is nearest to its middle, and leaves room for the arrowhead.
std::optional<QPointF> spotOnWay(const GridRouter& router, const QPolygonF& corners, QSizeF size) {
    constexpr double stride = 8;
    std::vector<QPointF> spots;
    for (qsizetype i = 1; i < corners.size(); ++i) {
        const QPointF way = corners[i] - corners[i - 1];
        const double half = (way.x() == 0 ? size.height() : size.width()) / 2;
        const double last = lengthOf(way) - half - (i + 1 == corners.size() ? arrowLength + 2 * stride : stride);
        for (int step = 1; half + step * stride <= last; ++step) {
            spots.emplace_back((corners[i - 1] + unitOf(way) * (half + step * stride)).toPoint());
        }
    }
    // On a long way, a label is easier to find near the source.
    const std::ptrdiff_t middle = std::min<std::ptrdiff_t>(std::ssize(spots) / 2, 12);
    for (std::ptrdiff_t i = 0; i < 2 * std::ssize(spots); ++i) {
        const std::ptrdiff_t at = middle + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        if (at >= 0 && at < std::ssize(spots) && router.isClear(rectAround(spots[at], size))) {
            return spots[at];
        }
    }
    return std::nullopt;
}

std::optional<QPointF> spotNear(const GridRouter& router, QPointF wish, QSizeF size) {
    constexpr int rings = 16;
    constexpr int directions = 16;
    for (int i = directions; i < rings * directions; ++i) {
        const int ring = i / directions;
        const double angle = 2 * std::numbers::pi * i / directions;
        const QPointF spot = (wish + 18.0 * ring * QPointF(std::cos(angle), std::sin(angle))).toPoint();
        if (router.isClear(grown(rectAround(spot, size), 8))) {
            return spot;
        }
    }
    return std::nullopt;
}

/// Nothing if the search gives up.
std::optional<EdgeRoute> routeFor(GridRouter& router, const Diagram& diagram, int index,
                                  const std::vector<QRectF>& moved) {
    const TransitionContent& edge = diagram.content().transitions[index];
    const GridRouter::End from{diagram.endOf(edge, edge.source).box, edge.source, edge.source == edge.level};
    const GridRouter::End to{diagram.endOf(edge, edge.target).box, edge.target, edge.target == edge.level,
                             edge.history != History::None};
    constexpr double farOff = 70;
    QRectF label = diagram.edges()[index].label;
    router.allow({edge.source, edge.target}, edge.level);
    router.addSolid(label, -1);
    const GridRouter::Way direct = router.find(from, to);
    if (const std::optional<QPointF> onWay = spotOnWay(router, direct.corners, label.size())) {
        router.addSolid(rectAround(*onWay, label.size()));

        return EdgeRoute{direct.via, onWay};
    }
    if (!labelIsClear(diagram, index, label) ||
        std::ranges::any_of(moved, [&](const QRectF& other) { return other.intersects(label); })) {
        label.moveCenter(spotNear(router, label.center(), label.size()).value_or(label.center()));
    } else if (const QRectF course = direct.corners.boundingRect();
               !direct.corners.isEmpty() && !grown(course, farOff).contains(label.center())) {
        const std::optional<QPointF> nearer = spotNear(router, course.center(), label.size());
        label.moveCenter(nearer && grown(course, farOff).contains(*nearer) ? *nearer : label.center());
    }
    router.addSolid(label);
    const GridRouter::Way first = router.find(from, {label});
    router.addLine(first.corners);
    const GridRouter::Way second = router.find({label}, to);

    if (first.corners.isEmpty() || second.corners.isEmpty()) {
        return std::nullopt;
    }
    // The bend between the two ways lies under the label.
    const QRectF under = grown(label, -2);
    QPolygonF via = first.via;
    via << QPointF(nearestIn(under, first.corners.last()).toPoint())
        << QPointF(nearestIn(under, second.corners.first()).toPoint()) << second.via;
    return EdgeRoute{via, label.center()};
}

} // namespace

bool labelIsClear(const Diagram& diagram, int transition, const QRectF& label) {
    const DiagramContent& content = diagram.content();
    const TransitionContent& own = content.transitions[transition];
    const QRectF needed = grown(label, 3);
    // Only what lies inside its level counts, since a layout that is under way has not yet placed that level.
    for (int i = 0; i < std::ssize(diagram.edges()); ++i) {
        if (i != transition && diagram.edges()[i].label.intersects(needed) &&
            content.isWithin(content.transitions[i].source, own.level) &&
            content.isWithin(content.transitions[i].target, own.level)) {
            return false;
        }
    }
    for (int i = 0; i < std::ssize(content.states); ++i) {
        const StateContent& state = content.states[i];
        const QRectF& box = diagram.states()[i];
        if (i == own.level || !content.isWithin(i, own.level) || !diagram.isPlaced(i)) {
            continue;
        }
        const bool holdsAnEnd = (i != own.source && content.isWithin(own.source, i)) ||
                                (i != own.target && content.isWithin(own.target, i));
        const bool isInside = holdsAnEnd && box.adjusted(0, state.header.height(), 0, 0).contains(needed);
        const bool isTile = state.parent == own.level && own.level >= 0 && content.states[own.level].tiled;
        if (!isInside && (isTile ? grown(diagram.extentOf(i), -4) : box | titleIn(box, state)).intersects(needed)) {
            return false;
        }
    }
    return true;
}

Placement reroutedAtLevel(const Diagram& diagram, int level, const std::vector<int>& transitions, int& budget) {
    constexpr double leeway = 100;
    const DiagramContent& content = diagram.content();
    // The lanes that a layout reserves are gone after a change by hand, so siblings may need more room than there is.
    const bool joinsSiblings =
        std::ranges::none_of(transitions, [&](int i) { return content.transitions[i].crossesLevels(); });
    const double growth = level >= 0 && joinsSiblings && !content.states[level].tiled ? 48 : 0;
    QRectF area = level < 0 ? QRectF() : grown(diagram.states()[level] | diagram.extentOf(level), 16 + growth);
    for (const int index : level < 0 ? transitions : std::vector<int>()) {
        const TransitionContent& edge = content.transitions[index];
        area |= grown(diagram.extentOf(edge.outerSource) | diagram.extentOf(edge.outerTarget) |
                          diagram.edges()[index].label,
                      leeway);
    }
    GridRouter router(diagram, level, area, budget, growth);
    const std::set<int> pending(transitions.begin(), transitions.end());
    for (int i = 0; i < std::ssize(content.transitions); ++i) {
        const TransitionContent& edge = content.transitions[i];
        if (!pending.contains(i) && diagram.isPlaced(edge) && content.isWithin(edge.source, level) &&
            content.isWithin(edge.target, level)) {
            router.addEdge(diagram.edges()[i]);
        }
    }
    // Those to a history go first, since their marks need room; then short ones, which a detour harms most.
    std::vector<int> order = transitions;
    std::ranges::stable_sort(order, {}, [&](int i) {
        const EdgeShape& shape = diagram.edges()[i];
        return std::pair(!shape.history, lengthOf(shape.tip - shape.curve.controls.first()));
    });
    Placement change;
    std::vector<QRectF> labels;
    for (const int index : order) {
        const TransitionContent& edge = content.transitions[index];
        if (const auto route = router.budgetLeft() > 0 ? routeFor(router, diagram, index, labels) : std::nullopt) {
            change.routes[edge.id] = *route;
            router.addEdge(diagram.shapeOf(edge, *route));
            labels.push_back(rectAround(*route->label, edge.label.size));
        }
    }
    budget = router.budgetLeft();
    return change;
}

Placement rerouted(Diagram diagram, const std::set<ElementId>& transitions, int budget) {
    std::map<int, std::vector<int>, std::greater<>> levels;
    for (const ElementId id : transitions) {
        if (const TransitionContent* edge = diagram.content().transition(id); edge && !edge->isLoop()) {
            levels[edge->level].push_back(diagram.content().transitionIndex.at(id));
        }
    }
    Placement all;
    for (const auto& [level, indices] : levels) {
        const Placement change = reroutedAtLevel(diagram, level, indices, budget);
        diagram.place(change);
        all.update(change);
    }
    return all;
}

} // namespace pathfront::inline diagram
