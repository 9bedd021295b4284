#include "ui/diagram/painting/placement.h"

namespace pathfront::inline diagram {
namespace {

QPointF boundedPoint(Point point) {
    constexpr double farthest = 1e7;
    return {std::clamp(point.x, -farthest, farthest), std::clamp(point.y, -farthest, farthest)};
}

} // namespace

void Placement::update(const Placement& change) {
    for (const auto& [state, centre] : change.centres) {
        centres[state] = centre;
    }
    for (const auto& [transition, route] : change.routes) {
        routes[transition] = route;
    }
}

Placement storedPlacement(const SyntaxTree& tree) {
    std::unordered_map<std::string_view, ElementId> states;
    std::unordered_map<std::string_view, ElementId> transitions;
    Placement placement;
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        const std::string& name = entry->name.text;
        if (entry->kind == DeclarationKind::State) {
            states.emplace(name, entry.id);
        } else if (entry->kind == DeclarationKind::Transition) {
            transitions.emplace(name, entry.id);
        } else if (entry->kind == DeclarationKind::Place && states.contains(name) && !entry->broken &&
                   !entry->points.empty()) {
            placement.centres[states[name]] = boundedPoint(entry->points.front());
        } else if (entry->kind == DeclarationKind::Route && transitions.contains(name) && !entry->broken) {
            EdgeRoute route;
            for (const Point point : entry->points) {
                route.via << boundedPoint(point);
            }
            if (entry->labelAt) {
                route.label = boundedPoint(*entry->labelAt);
            }
            placement.routes[transitions[name]] = std::move(route);
        }
    }
    return placement;
}

} // namespace pathfront::inline diagram
