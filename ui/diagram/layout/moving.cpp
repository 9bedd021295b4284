#include "ui/diagram/layout/moving.h"

#include "ui/diagram/layout/rerouting.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathfront::inline diagram {
namespace {

EdgeRoute translated(const EdgeRoute& route, QPointF shift) {
    return {route.via.translated(shift), route.label ? std::optional(*route.label + shift) : std::nullopt};
}

EdgeRoute stretched(EdgeRoute route, const QRectF& source, QPointF sourceShift, const QRectF& target,
                    QPointF targetShift) {
    const QPointF way = target.center() - source.center();
    constexpr double leastAgreement = 0.75; // the cosine of about 40°
    if (route.via.size() > 1 &&
        QPointF::dotProduct(unitOf(way), unitOf(way + targetShift - sourceShift)) < leastAgreement) {
        return {};
    }
    const auto shiftAt = [&](QPointF point) {
        const double behind = lengthOf(point - nearestIn(source, point));
        const double ahead = lengthOf(point - nearestIn(target, point));
        return sourceShift + (targetShift - sourceShift) * (behind / std::max(behind + ahead, 1.0));
    };
    for (qsizetype i = 0; i < route.via.size(); ++i) {
        QPointF& point = route.via[i];
        const bool leaves = i == 0 && route.via.size() > 1 && facesSide(source, point);
        const bool arrives = i > 0 && i + 1 == route.via.size() && facesSide(target, point);
        point += leaves ? sourceShift : arrives ? targetShift : shiftAt(point);
    }
    if (route.label) {
        *route.label += shiftAt(*route.label);
    }
    return route;
}

std::optional<EdgeRoute> clearRouteOf(const Diagram& diagram, int index) {
    constexpr int tries = 60;
    constexpr double stride = 14;
    const TransitionContent& transition = diagram.content().transitions[index];
    const QPointF heading =
        unitOf(diagram.states()[transition.target].center() - diagram.states()[transition.source].center());
    for (int i = 2; i < tries; ++i) {
        const int strides = i % 2 == 0 ? i / 2 : -(i / 2);
        const QPointF spot =
            (diagram.edges()[index].label.center() + QPointF(heading.y(), -heading.x()) * stride * strides).toPoint();
        if (labelIsClear(diagram, index, grown(rectAround(spot, transition.label.size), 6))) {
            return EdgeRoute{QPolygonF({spot}), {}};
        }
    }
    return std::nullopt;
}

/// Searches ever wider rings around the state, from straight above it.
std::optional<EdgeRoute> clearLoopOf(const Diagram& diagram, int index) {
    constexpr int rings = 8;
    constexpr int directions = 12;
    const TransitionContent& loop = diagram.content().transitions[index];
    const QRectF& state = diagram.states()[loop.source];
    for (int ring = 1; ring <= rings; ++ring) {
        const QRectF orbit = grown(state, 10 + ring * loopReach);
        for (int i = 0; i < directions; ++i) {
            const double angle = 2 * std::numbers::pi * i / directions;
            const QPointF out(std::sin(angle) * orbit.width(), -std::cos(angle) * orbit.height());
            const QPointF apex = nearestIn(orbit, state.center() + out).toPoint();
            EdgeRoute route = bentThrough(diagram, {loop.id, QPolygonF({apex}), 0}, apex).routes.at(loop.id);
            route.label = route.label->toPoint();
            if (labelIsClear(diagram, index, grown(rectAround(*route.label, loop.label.size), 6))) {
                return route;
            }
        }
    }
    return std::nullopt;
}

/// Shifts each state by its own amount. Routes stretch along; one that no longer suits the way between its two states
/// gives way to the default course.
Placement shiftedStates(const Diagram& diagram, const std::unordered_map<ElementId, QPointF>& shifts) {
    const DiagramContent& content = diagram.content();
    // For each state that moves, the outermost one that takes it along.
    std::unordered_map<int, int> carriers;
    for (const auto& [id, shift] : shifts) {
        const int carrier = content.stateIndex.at(id);
        for (int state = carrier; state < content.states[carrier].end; ++state) {
            int& known = carriers.try_emplace(state, carrier).first->second;
            known = std::min(known, carrier);
        }
    }
    const auto endOf = [&](int state) {
        const auto carrier = carriers.find(state);
        return carrier == carriers.end()
                   ? std::pair(diagram.states()[state], QPointF())
                   : std::pair(diagram.states()[carrier->second], shifts.at(content.states[carrier->second].id));
    };
    Placement change;
    for (const auto& [state, carrier] : carriers) {
        const StateContent& moved = content.states[state];
        if (!moved.isContainer()) {
            change.centres[moved.id] = diagram.placement().centres.at(moved.id) + endOf(state).second;
        }
        for (const int index : moved.transitions) {
            const TransitionContent& edge = content.transitions[index];
            const auto [source, sourceShift] = endOf(edge.source);
            const auto [target, targetShift] = endOf(edge.target);
            if (edge.outside) {
                continue;
            }
            // The border that an inward edge meets is no fixed point, so the whole edge follows its inner end.
            if (sourceShift == targetShift || edge.isInward()) {
                change.routes[edge.id] =
                    translated(diagram.routeOf(edge.id), edge.source == edge.level ? targetShift : sourceShift);
            } else {
                change.routes[edge.id] = stretched(diagram.routeOf(edge.id), source, sourceShift, target, targetShift);
            }
        }
    }
    return change;
}

} // namespace

Placement shiftedElements(const Diagram& diagram, const std::set<ElementId>& elements, QPointF shift) {
    std::unordered_map<ElementId, QPointF> shifts;
    Placement labels;
    for (const ElementId id : elements) {
        if (diagram.content().state(id)) {
            shifts[id] = shift;
        } else if (const TransitionContent* edge = diagram.content().transition(id);
                   edge && !edge->outside && !edge->inHeader) {
            labels.routes[id] = {diagram.routeOf(id).via, diagram.boxOf(id)->center() + shift};
        }
    }
    return shifts.empty() ? labels : shiftedStates(diagram, shifts);
}

Placement shiftedContent(const Diagram& diagram, int container, QPointF shift) {
    const DiagramContent& content = diagram.content();
    const Placement& placement = diagram.placement();
    Placement change;
    for (int i = std::max(container, 0); i < std::ssize(content.states) && content.isWithin(i, container); ++i) {
        if (const auto centre = placement.centres.find(content.states[i].id); centre != placement.centres.end()) {
            change.centres[centre->first] = centre->second + shift;
        }
        for (const int index : content.states[i].transitions) {
            const TransitionContent& edge = content.transitions[index];
            const auto route = placement.routes.find(edge.id);
            if (route != placement.routes.end() && content.isWithin(edge.level, container)) {
                change.routes[edge.id] = translated(route->second, shift);
            }
        }
    }
    return change;
}

Placement alignedStates(const Diagram& diagram, const std::set<ElementId>& elements, Alignment alignment) {
    const bool across = alignment <= Alignment::Right || alignment == Alignment::EvenlyAcross;
    // Worked out along x, with the boxes turned if need be.
    std::vector<std::pair<ElementId, QRectF>> boxes;
    QRectF all;
    double spare = 0;
    for (const ElementId id : elements) {
        if (diagram.content().state(id)) {
            const QRectF box = *diagram.boxOf(id);
            all |= boxes.emplace_back(id, across ? box : rectAround(box.center().transposed(), box.size().transposed()))
                       .second;
            spare -= boxes.back().second.width();
        }
    }
    spare += all.width();
    std::ranges::stable_sort(boxes, {}, [](const auto& item) { return item.second.center().x(); });
    std::unordered_map<ElementId, QPointF> shifts;
    double next = all.left();
    for (const auto& [id, box] : boxes) {
        double shift = next - box.left();
        if (alignment == Alignment::Left || alignment == Alignment::Top) {
            shift = all.left() - box.left();
        } else if (alignment == Alignment::Centre || alignment == Alignment::Middle) {
            shift = all.center().x() - box.center().x();
        } else if (alignment == Alignment::Right || alignment == Alignment::Bottom) {
            shift = all.right() - box.right();
        }
        shifts[id] = across ? QPointF(shift, 0) : QPointF(0, shift);
        next += box.width() + spare / std::max(static_cast<double>(boxes.size()) - 1, 1.0);
    }
    return shiftedStates(diagram, shifts);
}

HeldBend newBend(const Diagram& diagram, ElementId transition, QPointF grip) {
    constexpr double crowded = 70;
    const QPolygonF via = diagram.routeOf(transition).via;
    HeldBend bend{transition, QPolygonF({grip}), 0};
    if (diagram.content().transition(transition)->isLoop()) {
        return bend;
    }
    // Segment i of the curve leads up to bend i.
    const QPolygonF& controls = diagram.edgeOf(transition).curve.controls;
    const auto distance = [&](qsizetype i) { return Curve{controls.mid(3 * i, 4)}.distanceTo(grip, crowded); };
    qsizetype gripped = 0;
    for (qsizetype i = 1; i <= via.size(); ++i) {
        gripped = distance(i) < distance(gripped) ? i : gripped;
    }
    for (qsizetype i = 0; i < via.size(); ++i) {
        if (lengthOf(via[i] - grip) > crowded) {
            bend.via.insert(i < gripped ? bend.index++ : bend.via.size(), via[i]);
        }
    }
    return bend;
}

Placement bentThrough(const Diagram& diagram, HeldBend bend, QPointF point) {
    const TransitionContent& transition = *diagram.content().transition(bend.transition);
    const EdgeShape& before = diagram.edgeOf(bend.transition);
    bend.via[bend.index] = point;
    EdgeRoute route{bend.via, before.label.center()};
    if (transition.isLoop()) {
        const QPointF out = unitOf(point - diagram.states()[transition.source].center());
        const QPointF corner(before.label.width() / 2, before.label.height() / 2);
        route.label = point + out * (1 / std::max(std::abs(out.x()) / corner.x(), std::abs(out.y()) / corner.y()) + 3);
    } else if (!before.leaderFoot()) {
        route.label = diagram.shapeOf(transition, route).curve.nearestTo(*route.label);
    }
    return {{}, {{bend.transition, route}}};
}

Placement clearedLabels(Diagram diagram, ElementId transition) {
    const DiagramContent& content = diagram.content();
    const TransitionContent* drawn = content.transition(transition);
    Placement change;
    if (!drawn) {
        return change;
    }
    if (drawn->crossesLevels() ||
        (!drawn->isLoop() && content.states[drawn->source].kind == StateContent::Kind::Region)) {
        const bool keeps =
            diagram.routeOf(transition) != EdgeRoute() &&
            labelIsClear(diagram, content.transitionIndex.at(transition), diagram.edgeOf(transition).label);
        return keeps ? change : rerouted(diagram, {transition});
    }
    // A self-loop makes its state taller and wider, which crowds all that meet there. Loops give way last.
    std::vector<int> crowd = content.states[drawn->source].transitions;
    std::ranges::stable_partition(crowd, [&](int index) { return !content.transitions[index].isLoop(); });
    for (const int index : crowd) {
        const TransitionContent& other = content.transitions[index];
        const EdgeRoute route = diagram.routeOf(other.id);
        const bool concerned =
            drawn->isLoop() || std::minmax(other.source, other.target) == std::minmax(drawn->source, drawn->target);
        // The label of a bent loop has a place only because it follows the bend.
        const bool placedByHand = route.via.size() > 1 || (route.label && !(other.isLoop() && route.via.size() == 1));
        if (!concerned || placedByHand || other.inHeader || other.outside ||
            labelIsClear(diagram, index, diagram.edges()[index].label)) {
            continue;
        }
        if (const auto clear = other.isLoop() ? clearLoopOf(diagram, index) : clearRouteOf(diagram, index)) {
            change.routes[other.id] = *clear;
            diagram.place(change);
        }
    }
    return change;
}

} // namespace pathfront::inline diagram
