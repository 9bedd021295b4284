#include "ui/canvas/drawing/grip.h"

#include "ui/canvas/view/diagram_view.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pathfront::inline canvas {

std::vector<ElementId> readingOrder(const DiagramContent& content) {
    std::vector<ElementId> order;
    for (int i = 0; i < std::ssize(content.states); ++i) {
        order.push_back(content.states[i].id);
        for (const int index : content.states[i].transitions) {
            if (content.transitions[index].source == i) {
                order.push_back(content.transitions[index].id);
            }
        }
    }
    return order;
}

std::vector<Grip> handlesOf(const Diagram& diagram, ElementId element) {
    const TransitionContent* transition = diagram.content().transition(element);
    if (!transition || transition->outside) {
        return {};
    }
    const EdgeShape& edge = diagram.edgeOf(element);
    std::vector<Grip> handles;
    if (!transition->hasSeveralSources()) {
        handles.push_back({Grip::Part::Tail, element, edge.curve.controls.first()});
    }
    handles.push_back({Grip::Part::Head, element, edge.tip});
    const QPolygonF via = transition->isStub() ? QPolygonF() : diagram.routeOf(element).via;
    for (qsizetype i = 0; i < via.size(); ++i) {
        if (!grown(edge.label, 1).contains(via[i])) {
            handles.push_back({Grip::Part::Bend, element, via[i], i});
        }
    }
    return handles;
}

Grip gripAt(const Diagram& diagram, QPointF point, double reach, ElementId selected) {
    const std::vector<Grip> handles = handlesOf(diagram, selected);
    const auto distance = [point](const Grip& handle) { return lengthOf(handle.point - point); };
    if (const auto nearest = std::ranges::min_element(handles, {}, distance);
        nearest != handles.end() && distance(*nearest) <= reach) {
        return *nearest;
    }
    const ElementId element = diagram.elementAt(point, reach, pointerReach / reach);
    const std::optional<QRectF> box = diagram.boxOf(element);
    if (diagram.content().state(element)) {
        const bool inside = grown(*box, -std::min(reach, box->height() / 6)).contains(point) ||
                            (!box->contains(point) && diagram.titleOf(element)->contains(point));
        return {inside ? Grip::Part::Body : Grip::Part::Rim, element, point};
    }
    if (box && box->contains(point)) {
        return {Grip::Part::Label, element, point};
    }
    // Where edges crowd a state's border, the border wins, or there would be nowhere to start another.
    if (const ElementId state = stateNear(diagram, point, box ? std::min(reach, 6.0) : 1.5 * reach)) {
        return {Grip::Part::Rim, state, point};
    }
    return {box ? Grip::Part::Curve : Grip::Part::Nothing, element, point};
}

ElementId stateNear(const Diagram& diagram, QPointF point, double reach) {
    for (std::size_t i = diagram.states().size(); i-- > 0;) {
        if (!diagram.content().states[i].isArea() && grown(diagram.states()[i], reach).contains(point)) {
            return diagram.content().states[i].id;
        }
    }
    return 0;
}

ElementId levelAt(const Diagram& diagram, QPointF point, ElementId home, const std::set<ElementId>& ignored) {
    constexpr double kHomeReach = 70;
    const DiagramContent& content = diagram.content();
    ElementId level = diagram.containerAt(point, ignored);
    if (const StateContent* own = content.state(home);
        own != nullptr && grown(*diagram.boxOf(home), kHomeReach).contains(point)) {
        if (content.isWithin(content.stateIndex.at(home), level == 0 ? -1 : content.stateIndex.at(level))) {
            level = home;
        }
    }
    const StateContent* state = content.state(level);
    if (state == nullptr || !state->tiled) {
        return level;
    }
    const auto distance = [&](int region) { return lengthOf(nearestIn(diagram.states()[region], point) - point); };
    return content.states[std::ranges::min(state->children, {}, distance)].id;
}

ElementId levelOf(const DiagramContent& content, ElementId state) {
    const StateContent* own = content.state(state);
    return own == nullptr || own->parent < 0 ? content.opened : content.states[own->parent].id;
}

std::set<ElementId> withInnerStates(const DiagramContent& content, std::set<ElementId> elements) {
    for (const StateContent& state : content.states) {
        if (state.parent >= 0 && elements.contains(content.states[state.parent].id)) {
            elements.insert(state.id);
        }
    }
    return elements;
}

ElementId elementTowards(const Diagram& diagram, ElementId from, QPointF direction) {
    const QPointF start = diagram.boxOf(from)->center();
    ElementId best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (const ElementId id : readingOrder(diagram.content())) {
        const QPointF way = diagram.boxOf(id)->center() - start;
        const double ahead = QPointF::dotProduct(way, direction);
        const double cost = ahead + 2.5 * lengthOf(way - direction * ahead);
        if (ahead > 1 && cost < least) {
            least = cost;
            best = id;
        }
    }
    return best;
}

ElementId elementAfter(const Diagram& diagram, ElementId from, bool backwards) {
    std::vector<ElementId> order = readingOrder(diagram.content());
    if (backwards) {
        std::ranges::reverse(order);
    }
    const auto next = std::ranges::find(order, from) - order.begin() + 1;
    return order.empty() ? 0 : order[next < std::ssize(order) ? next : 0];
}

} // namespace pathfront::inline canvas
