#include "ui/diagram/layout/room.h"

#include "ui/diagram/layout/moving.h"

#include <algorithm>
#include <cmath>

namespace pathfront::inline diagram {
namespace {

/// The first and the last of a box along an axis, which may point backwards.
std::pair<double, double> spanAlong(const QRectF& box, QPointF axis) {
    return std::minmax({QPointF::dotProduct(box.topLeft(), axis), QPointF::dotProduct(box.bottomRight(), axis)});
}

/// Shifts the first neighbour that overlaps a box, with all that lie beyond it. Empty if there is none.
Placement pushedOnce(const Diagram& diagram, const QRectF& own, const std::vector<int>& neighbours, double gap) {
    const auto overlapped = std::ranges::find_if(
        neighbours, [&](int other) { return grown(own, -0.5).intersects(diagram.extentOf(other)); });
    if (overlapped == neighbours.end()) {
        return {};
    }
    const QRectF other = diagram.extentOf(*overlapped);
    const auto depthAlong = [&](QPointF axis) { return spanAlong(own, axis).second - spanAlong(other, axis).first; };
    const QPointF axis =
        std::ranges::min({QPointF(0, 1), QPointF(1, 0), QPointF(0, -1), QPointF(-1, 0)}, {}, depthAlong);
    std::set<ElementId> beyond;
    for (const int each : neighbours) {
        if (spanAlong(diagram.extentOf(each), axis).first >= spanAlong(other, axis).first) {
            beyond.insert(diagram.content().states[each].id);
        }
    }
    return shiftedElements(diagram, beyond, axis * std::ceil(depthAlong(axis) + gap));
}

/// Pushes away the neighbours that are closer to a state than `margin`. Returns what it changed in the diagram.
Placement pushNeighbours(Diagram& diagram, int state, double margin) {
    constexpr double roomForLabels = 90;
    const int parent = diagram.content().states[state].parent;
    const bool tiled = parent >= 0 && diagram.content().states[parent].tiled;
    std::vector<int> neighbours = diagram.content().childrenOf(parent);
    std::erase(neighbours, state);
    Placement pushed;
    for (std::size_t round = 0; round < 2 * neighbours.size(); ++round) {
        const Placement change = pushedOnce(diagram, grown(diagram.extentOf(state), tiled ? 0 : margin), neighbours,
                                            tiled ? 0 : roomForLabels - margin);
        if (change.centres.empty()) {
            break;
        }
        diagram.place(change);
        pushed.update(change);
    }
    return pushed;
}

/// The transitions of a state's level whose labels are covered, or which run through it.
std::set<ElementId> disturbedBy(const Diagram& diagram, int state, const Placement& pushed,
                                const std::set<ElementId>& spared) {
    const DiagramContent& content = diagram.content();
    const QRectF inside = grown(diagram.states()[state], -4);
    std::set<ElementId> disturbed;
    for (int i = 0; i < std::ssize(content.transitions); ++i) {
        const TransitionContent& edge = content.transitions[i];
        const EdgeShape& shape = diagram.edges()[i];
        if (edge.level != content.states[state].parent || edge.isLoop() || spared.contains(edge.id)) {
            continue;
        }
        const bool passes =
            edge.outerSource != state && edge.outerTarget != state && shape.bounds.intersects(inside) &&
            std::ranges::any_of(shape.curve.flattened(), [&](QPointF point) { return inside.contains(point); });
        const auto route = pushed.routes.find(edge.id);
        const bool lostRoute = route != pushed.routes.end() && route->second.via.isEmpty() && edge.crossesLevels();
        if (passes || lostRoute ||
            ((route != pushed.routes.end() || shape.label.intersects(inside)) &&
             !labelIsClear(diagram, i, shape.label))) {
            disturbed.insert(edge.id);
        }
    }
    return disturbed;
}

bool anyOverlap(std::vector<QRectF> boxes, double share) {
    const auto area = [](const QRectF& box) { return box.width() * box.height(); };
    std::ranges::sort(boxes, {}, &QRectF::top);
    for (auto box = boxes.begin(); box != boxes.end(); ++box) {
        for (auto other = box + 1; other != boxes.end() && other->top() < box->bottom(); ++other) {
            if (area(*box & *other) > share * std::min(area(*box), area(*other))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

Placement madeRoom(Diagram diagram, ElementId state, const std::set<ElementId>& spared, double margin) {
    const DiagramContent& content = diagram.content();
    Placement all;
    const auto found = content.stateIndex.find(state);
    for (int own = found == content.stateIndex.end() ? -1 : found->second; own >= 0; own = content.states[own].parent) {
        const int parent = content.states[own].parent;
        const bool tiled = parent >= 0 && content.states[parent].tiled;
        Placement pushed = pushNeighbours(diagram, own, margin);
        if (!pushed.centres.empty() || (content.states[own].isContainer() && !tiled)) {
            const Placement routes = rerouted(diagram, disturbedBy(diagram, own, pushed, spared));
            diagram.place(routes);
            pushed.update(routes);
        }
        all.update(pushed);
    }
    return all;
}

Placement madeRoomForGrowth(const Diagram& before, Diagram after, double margin) {
    std::vector<ElementId> larger;
    for (int i = 0; i < std::ssize(after.states()); ++i) {
        const StateContent& state = after.content().states[i];
        const auto old = before.content().stateIndex.find(state.id);
        if (state.isContainer() && old != before.content().stateIndex.end()) {
            const QSizeF growth = after.extentOf(i).size() - before.extentOf(old->second).size();
            if (std::max(growth.width(), growth.height()) > 1) {
                larger.push_back(state.id);
            }
        }
    }
    // Each takes time linear in the diagram.
    constexpr std::size_t mostStates = 40;
    larger.resize(std::min(larger.size(), mostStates));
    Placement all;
    for (const ElementId state : larger) {
        const Placement change = madeRoom(after, state, {}, margin);
        after.place(change);
        all.update(change);
    }
    return all;
}

Placement refittedAround(Diagram diagram, ElementId state, QPointF centre) {
    const DiagramContent& content = diagram.content();
    const int index = content.stateIndex.at(state);
    const StateContent& toggled = content.states[index];
    Placement all;
    const auto apply = [&](const Placement& change) {
        diagram.place(change);
        all.update(change);
    };
    std::set<ElementId> meeting;
    Placement cleared;
    for (const std::vector<int>* list : {&toggled.transitions, &toggled.crossing}) {
        for (const int each : *list) {
            if (const TransitionContent& edge = content.transitions[each]; edge.level != index && !edge.outside) {
                meeting.insert(edge.id);
                cleared.routes[edge.id] = {};
            }
        }
    }
    apply(cleared);
    if (toggled.isContainer()) {
        const QRectF box =
            toggled.kind == StateContent::Kind::Region ? diagram.extentOf(index) : diagram.states()[index];
        apply(shiftedContent(diagram, index, (centre - box.center()).toPoint()));
    }
    apply(madeRoom(diagram, state, meeting));
    apply(rerouted(diagram, meeting));
    apply(madeRoom(diagram, state));
    return all;
}

Placement tidied(Diagram diagram) {

    const DiagramContent& content = diagram.content();
    int budget = routingBudget;
    // From the inside out, since routes and labels may enlarge a container.
    for (auto level = static_cast<int>(content.states.size()) - 1; level >= -1; --level) {
        const std::vector<int> children = content.childrenOf(level);
        for (const int child : children) {
            pushNeighbours(diagram, child, leastGap);
        }
        std::vector<int> inner;
        for (int i = 0; i < std::ssize(content.transitions) && !children.empty(); ++i) {
            if (content.transitions[i].level == level && !content.transitions[i].isLoop()) {
                inner.push_back(i);
            }
        }
        if (!inner.empty()) {
            diagram.place(reroutedAtLevel(diagram, level, inner, budget));
        }
    }
    return diagram.placement();
}

bool isCrowded(const Diagram& diagram) {
    const DiagramContent& content = diagram.content();
    std::vector<QRectF> boxes;
    for (int i = -1; i < std::ssize(content.states); ++i) {
        std::vector<QRectF> children;
        for (const int child : content.childrenOf(i)) {
            const bool isTile = i >= 0 && content.states[i].tiled;
            children.push_back(isTile ? diagram.extentOf(child) : diagram.states()[child]);
            if (!content.states[child].isArea()) {
                boxes.push_back(diagram.states()[child]);
            }
        }
        if (anyOverlap(std::move(children), 0.2)) {
            return true;
        }
    }
    std::ranges::transform(diagram.edges(), std::back_inserter(boxes), &EdgeShape::label);
    return anyOverlap(std::move(boxes), 0.2);
}

} // namespace pathfront::inline diagram
