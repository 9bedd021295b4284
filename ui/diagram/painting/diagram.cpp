#include "ui/diagram/painting/diagram.h"

#include "ui/diagram/painting/large_titles.h"
#include "ui/diagram/painting/tiling.h"
#include <algorithm>

namespace pathfront::inline diagram {

namespace {

/// Whether an edge may end on a box that is settled only after the container that holds the edge.
bool endsOnArea(const DiagramContent& content, const TransitionContent& edge) {
    return content.states[edge.source].isArea() || content.states[edge.target].isArea() || !edge.moreTargets.empty();
}

} // namespace

Diagram::Diagram(std::shared_ptr<const DiagramContent> content, Placement placement)
    : content_(std::move(content)), placement_(std::move(placement)) {
    states_.resize(content_->states.size());
    edges_.resize(content_->transitions.size());
    for (int i = 0; i < std::ssize(states_); ++i) {
        const StateContent& state = content_->states[i];
        if (state.isContainer()) {
            placement_.centres.erase(state.id);
        } else if (const auto centre = placement_.centres.find(state.id); centre != placement_.centres.end()) {
            states_[i] = rectAround(centre->second, state.size);
        }
    }
    needs_ = states_;
    const std::vector<bool> stale(edges_.size(), true);
    for (auto i = static_cast<int>(states_.size()); i-- > 0;) {
        if (content_->states[i].isContainer()) {
            fitContainer(i, stale);
        }
    }
    placeOutsideLabels();
    for (int i = 0; i < std::ssize(edges_); ++i) {
        if (content_->transitions[i].level < 0 || endsOnArea(*content_, content_->transitions[i])) {
            reshape(i);
        }
    }
    routeSpurs();
}

void Diagram::reshape(int transition) {
    const TransitionContent& edge = content_->transitions[transition];
    if (!isPlaced(edge)) {
        return;
    }
    const EdgeRoute own = edge.inHeader ? EdgeRoute() : routeOf(edge.id);
    edges_[transition] = shapeOf(edge, edge.outside ? EdgeRoute{{}, edges_[transition].label.center()} : own);
    edges_[transition].branches.resize(edge.moreTargets.size());
    for (std::size_t i = 0; i < edge.moreTargets.size(); ++i) {
        setBranch(transition, i, {});
    }
}

void Diagram::setBranch(int transition, std::size_t branch, const QPolygonF& via) {
    const ForkTarget target = content_->transitions[transition].moreTargets[branch];
    EdgeShape& edge = edges_[transition];
    const EdgeEnd end = isPlaced(target.state) ? endAt(target.state) : endAt(content_->transitions[transition].target);
    edge.branches[branch] = shapeSpur(edge.label, end, via, true, target.history);
    edge.bounds |= edge.branches[branch].bounds;
}

QRectF Diagram::boxAround(int index) const {
    constexpr double besideRoute = 10;
    const StateContent& state = content_->states[index];
    QRectF held;
    for (const int child : state.children) {
        held |= isPlaced(child) ? grown(extentOf(child), state.tiled ? 0 : state.padding) : QRectF();
    }
    if (held.isNull()) {
        return {};
    }
    for (const int inner : state.inner) {
        const TransitionContent& edge = content_->transitions[inner];
        const auto route = placement_.routes.find(edge.id);
        const bool routed = route != placement_.routes.end() && route->second != EdgeRoute();
        // The default course of an edge between regions depends on their tiles, and so on this box.
        if (edge.inHeader || !isPlaced(edge) || (state.tiled && !routed)) {
            continue;
        }
        const bool endsOnHistory = edge.target == index && edge.history != History::None;
        held |= grown(edges_[inner].label, state.padding + (endsOnHistory ? 2 * historyRadius + 4 : 0));
        if (routed && !route->second.via.isEmpty() && !edge.isInward() && !edge.isStub()) {
            held |= grown(route->second.via.boundingRect(), edge.crossesLevels() ? besideRoute : state.padding);
        }
    }
    held.setTop(held.top() - state.header.height());
    const QSizeF size = held.size().expandedTo(state.size);
    return {QPointF(held.center().x() - size.width() / 2, held.top()), size};
}

/// Its children must be up to date. An edge that ends on it or on its regions is not, afterwards.
void Diagram::fitContainer(int index, const std::vector<bool>& stale) {
    const StateContent& state = content_->states[index];
    if (!isPlaced(index)) {
        // Labels inside do not depend on this box, but their edges need one to end on.
        states_[index] = boxAround(index);
    }
    for (const int inner : state.inner) {
        if (stale[inner]) {
            reshape(inner);
        }
    }
    states_[index] = needs_[index] = boxAround(index);
    if (state.tiled && isPlaced(index)) {
        std::vector<int> regions = state.children;
        std::erase_if(regions, [this](int region) { return needs_[region].isNull(); });
        std::vector<QRectF> boxes;
        std::ranges::transform(regions, std::back_inserter(boxes), [this](int region) { return needs_[region]; });
        const std::vector<QRectF> tiles = tilesAround(boxes, states_[index].adjusted(0, state.header.height(), 0, 0));
        for (std::size_t i = 0; i < regions.size(); ++i) {
            // A collapsed region is drawn as a state is.
            states_[regions[i]] = content_->states[regions[i]].collapsed ? boxes[i] : tiles[i];
        }
    }
}

EdgeEnd Diagram::endAt(int state) const {
    const StateContent& shown = content_->states[state];
    const QRectF& box = states_[state];
    if (shown.isArea()) {
        const QRectF least = rectAround({}, shown.size);
        const QRectF footprint(box.topLeft() + shown.footprint.topLeft() - least.topLeft(),
                               box.bottomRight() + shown.footprint.bottomRight() - least.bottomRight());
        return {box, footprint, EdgeEnd::Outline::Area, {box.topLeft(), shown.header}};
    }
    const auto mark = shown.kind == StateContent::Kind::Choice ? EdgeEnd::Outline::Diamond : EdgeEnd::Outline::Circle;
    return {box, shown.footprint.translated(box.center()), shown.isMark ? mark : EdgeEnd::Outline::Rounded};
}

EdgeEnd Diagram::endOf(const TransitionContent& transition, int state) const {
    const StateContent& shown = content_->states[state];
    if (shown.kind == StateContent::Kind::Region && shown.isArea() && !transition.isLoop() &&
        shown.parent == transition.level && shown.parent >= 0) {
        const QRectF name = titleIn(states_[state], shown);
        return {name, name};
    }
    EdgeEnd end = endAt(state);
    if (transition.isInward() && state == transition.level && shown.kind != StateContent::Kind::Region) {
        // From inside, the line under the header serves as the upper border.
        end.box.setTop(end.header.bottom());
    }
    const int outer = state == transition.source ? transition.outerSource : transition.outerTarget;
    end.outer = outer == state ? QRectF() : extentOf(outer);
    return end;
}

QRectF Diagram::extentOf(int state) const {
    const StateContent& shown = content_->states[state];
    if (shown.parent < 0 || !content_->states[shown.parent].tiled) {
        return endAt(state).footprint;
    }
    return shown.collapsed ? grown(endAt(state).footprint, collapsedRegionMargin) : needs_[state];
}

EdgeRoute Diagram::routeOf(ElementId transition) const {
    const auto route = placement_.routes.find(transition);
    return route == placement_.routes.end() ? EdgeRoute{} : route->second;
}

EdgeShape Diagram::shapeOf(const TransitionContent& transition, const EdgeRoute& route) const {
    return shapeEdge(transition, endOf(transition, transition.source), endOf(transition, transition.target), route);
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

std::optional<QRectF> Diagram::titleOf(ElementId element) const {
    const StateContent* state = content_->state(element);
    return state ? titleIn(*boxOf(element), *state) : boxOf(element);
}

std::optional<QPointF> Diagram::gripOf(ElementId element) const {
    const StateContent* state = content_->state(element);
    const auto box = state && state->isArea() ? titleOf(element) : boxOf(element);
    return box ? std::optional(box->center()) : std::nullopt;
}

ElementId Diagram::areaAt(QPointF point, double reach) const {
    for (std::size_t i = states_.size(); i-- > 0;) {
        const StateContent& state = content_->states[i];
        const QRectF& box = states_[i];
        if (!state.isArea() || !box.contains(point)) {
            continue;
        }
        const bool onBorder = state.kind != StateContent::Kind::Region && !grown(box, -reach).contains(point);
        if (onBorder || point.y() < box.top() + state.header.height()) {
            return state.id;
        }
    }
    return 0;
}

ElementId Diagram::containerAt(QPointF point, const std::set<ElementId>& ignored) const {
    ElementId innermost = content_->opened;
    for (int i = 0; i < std::ssize(states_);) {
        const StateContent& state = content_->states[i];
        const bool holds = state.isArea() && states_[i].contains(point) && !ignored.contains(state.id);
        innermost = holds ? state.id : innermost;
        i = holds ? i + 1 : state.end;
    }
    return innermost;
}

ElementId Diagram::elementAt(QPointF point, double reach, double zoom) const {
    for (const LargeTitle& title : largeTitlesOf(*this, zoom)) {
        if (title.box.contains(point)) {
            return content_->states[title.state].id;
        }
    }
    // Backwards, because what is painted last lies on top.
    for (std::size_t i = edges_.size(); i-- > 0;) {
        if (edges_[i].label.contains(point)) {
            return content_->transitions[i].id;
        }
    }
    for (std::size_t i = states_.size(); i-- > 0;) {
        const StateContent& state = content_->states[i];
        // The name of a container counts here, so that an edge close by cannot take it.
        if ((!state.isArea() && states_[i].contains(point)) ||
            ((state.isMark || state.isArea()) && titleIn(states_[i], state).contains(point))) {
            return state.id;
        }
    }
    ElementId nearest = areaAt(point, reach);
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        if (!grown(edges_[i].bounds, reach).contains(point)) {
            continue;
        }
        double distance = std::min(edges_[i].curve.distanceTo(point, reach), lengthOf(edges_[i].tip - point));
        for (const EdgeShape& branch : edges_[i].branches) {
            distance = branch.curve.distanceTo(point, distance);
        }
        if (distance < reach) {
            reach = distance;
            nearest = content_->transitions[i].id;
        }
    }
    return nearest;
}

std::set<ElementId> Diagram::place(const Placement& change, const std::set<ElementId>& loose) {
    const std::vector<StateContent>& states = content_->states;
    placement_.update(change);
    std::set<int, std::greater<>> changed; // inner states come first
    const auto addWithContainers = [&](int state) {
        while (state >= 0 && changed.insert(state).second) {
            state = states[state].parent;
        }
    };
    std::vector<bool> stale(edges_.size());
    for (const auto& [id, route] : change.routes) {
        if (const auto edge = content_->transitionIndex.find(id); edge != content_->transitionIndex.end()) {
            stale[edge->second] = true;
            addWithContainers(content_->transitions[edge->second].level);
        }
    }
    for (const auto& [id, centre] : change.centres) {
        const auto index = content_->stateIndex.find(id);
        if (index != content_->stateIndex.end() && states[index->second].isContainer()) {
            placement_.centres.erase(id);
        } else if (index != content_->stateIndex.end()) {
            states_[index->second] = needs_[index->second] = rectAround(centre, states[index->second].size);
            addWithContainers(index->second);
        }
    }
    std::set<ElementId> reshaped;
    const auto touch = [&](int state) {
        reshaped.insert(states[state].id);
        for (const int index : states[state].transitions) {
            stale[index] = true;
        }
        for (const int index : states[state].crossing) {
            stale[index] = stale[index] || routeOf(content_->transitions[index].id).via.isEmpty();
        }
    };
    for (const int state : changed) {
        touch(state);
        std::ranges::for_each(states[state].tiled ? states[state].children : std::vector<int>(), touch);
    }
    std::set<int> kept;
    for (const ElementId id : loose) {
        const StateContent* state = content_->state(id);
        for (int outer = state ? state->parent : -1; outer >= 0 && !loose.contains(states[outer].id);
             outer = states[outer].parent) {
            kept.insert(outer);
        }
    }
    for (const int state : changed) {
        if (states[state].isContainer() && !kept.contains(state)) {
            fitContainer(state, stale);
        }
    }
    for (int i = 0; i < std::ssize(edges_); ++i) {
        const TransitionContent& edge = content_->transitions[i];
        if (stale[i] || std::ranges::any_of(edge.moreTargets, [&](ForkTarget fork) {
                return reshaped.contains(states[fork.state].id);
            })) {
            if (!stale[i] || edge.level < 0 || kept.contains(edge.level) || endsOnArea(*content_, edge)) {
                reshape(i);
            }
            reshaped.insert(edge.id);
        }
    }
    return reshaped;
}

} // namespace pathfront::inline diagram
