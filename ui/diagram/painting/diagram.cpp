#include "ui/diagram/painting/diagram.h"

namespace pathfront::inline diagram {

Diagram::Diagram(std::shared_ptr<const DiagramContent> content, Placement placement)
    : content_(std::move(content)), placement_(std::move(placement)) {
    for (const StateContent& state : content_->states) {
        states_.push_back(rectAround(placement_.centres.at(state.id), state.size));
    }
    for (const TransitionContent& transition : content_->transitions) {
        edges_.push_back(shapeOf(transition, routeOf(transition.id)));
    }
}

EdgeEnd Diagram::endAt(int state) const {
    return {states_[state], content_->states[state].footprint.translated(states_[state].center())};
}

EdgeRoute Diagram::routeOf(ElementId transition) const {
    const auto route = placement_.routes.find(transition);
    return route == placement_.routes.end() ? EdgeRoute{} : route->second;
}

EdgeShape Diagram::shapeOf(const TransitionContent& transition, const EdgeRoute& route) const {
    return shapeEdge(transition, endAt(transition.source), endAt(transition.target), route);
}

QRectF Diagram::bounds() const {
    QRectF all;
    for (int i = 0; i < std::ssize(states_); ++i) {
        all |= endAt(i).footprint;
    }
    for (const EdgeShape& edge : edges_) {
        all |= edge.bounds;
    }
    return all;
}

std::optional<QRectF> Diagram::boxOf(ElementId element) const {
    if (const auto state = content_->stateIndex.find(element); state != content_->stateIndex.end()) {
        return states_[state->second];
    }
    const auto edge = content_->transitionIndex.find(element);
    return edge == content_->transitionIndex.end() ? std::nullopt : std::optional(edges_[edge->second].label);
}

ElementId Diagram::elementAt(QPointF point, double reach) const {
    // Backwards, because what is painted last lies on top.
    for (std::size_t i = edges_.size(); i-- > 0;) {
        if (edges_[i].label.contains(point)) {
            return content_->transitions[i].id;
        }
    }
    for (std::size_t i = states_.size(); i-- > 0;) {
        if (states_[i].contains(point)) {
            return content_->states[i].id;
        }
    }
    ElementId nearest = 0;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        if (!grown(edges_[i].bounds, reach).contains(point)) {
            continue;
        }
        const double distance = std::min(edges_[i].curve.distanceTo(point, reach), lengthOf(edges_[i].tip - point));
        if (distance < reach) {
            reach = distance;
            nearest = content_->transitions[i].id;
        }
    }
    return nearest;
}

std::set<ElementId> Diagram::place(const Placement& change) {
    placement_.update(change);
    std::set<ElementId> reshaped;
    for (const auto& [id, route] : change.routes) {
        reshaped.insert(id);
    }
    for (const auto& [id, centre] : change.centres) {
        const int state = content_->stateIndex.at(id);
        states_[state].moveCenter(centre);
        reshaped.insert(id);
        for (const int index : content_->states[state].transitions) {
            reshaped.insert(content_->transitions[index].id);
        }
    }
    for (const ElementId id : reshaped) {
        if (const TransitionContent* transition = content_->transition(id)) {
            edges_[content_->transitionIndex.at(id)] = shapeOf(*transition, routeOf(id));
        }
    }
    return reshaped;
}

} // namespace pathfront::inline diagram
