#include "ui/diagram/painting/placement.h"

#include "ui/diagram/painting/curve.h"

#include <QSet>

#include <cmath>
#include <numbers>

namespace pathfront::inline diagram {
namespace {

QPointF boundedPoint(Point point) {
    constexpr double farthest = 1e7;
    return {std::clamp(point.x, -farthest, farthest), std::clamp(point.y, -farthest, farthest)};
}

/// The cells of a coarse grid that something lies on.
class Occupancy {
public:
    void take(const QRectF& rect) {
        everyCell(rect, [this](QPoint cell) {
            taken_.insert(cell);
            return true;
        });
    }

    bool isFree(const QRectF& rect) const {
        return everyCell(rect, [this](QPoint cell) { return !taken_.contains(cell); });
    }

private:
    template <typename Visit>
    static bool everyCell(const QRectF& rect, Visit visit) {
        constexpr double cellSize = 40;
        const QRect cells = QRectF(rect.topLeft() / cellSize, rect.size() / cellSize).toAlignedRect();
        for (int y = cells.top(); y <= cells.bottom(); ++y) {
            for (int x = cells.left(); x <= cells.right(); ++x) {
                if (!visit(QPoint(x, y))) {
                    return false;
                }
            }
        }
        return true;
    }

    QSet<QPoint> taken_;
};

/// Searches ever wider rings, starting straight below `wish`, for a spot with room for labels around it.
QPointF freeSpotNear(QPointF wish, const QRectF& footprint, const Occupancy& occupancy) {
    constexpr int directions = 16;
    const QRectF needed = footprint.adjusted(-130, -70, 130, 70);
    for (int ring = 0;; ++ring) {
        const double radius = 30 * ring + ring * ring;
        for (int i = 0; i < directions; ++i) {
            const double angle = 2 * std::numbers::pi * i / directions;
            const QPointF spot = (wish + radius * QPointF(std::sin(angle), std::cos(angle))).toPoint();
            if (occupancy.isFree(needed.translated(spot))) {
                return spot;
            }
        }
    }
}

std::optional<QPointF> amidNeighbours(const DiagramContent& content, int state, const Placement& placement) {
    QPointF sum;
    int count = 0;
    for (const int index : content.states[state].transitions) {
        const TransitionContent& transition = content.transitions[index];
        const int other = transition.source == state ? transition.target : transition.source;
        if (const auto placed = placement.centres.find(content.states[other].id); placed != placement.centres.end()) {
            sum += placed->second;
            ++count;
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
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

void fitInUnplaced(const DiagramContent& content, Placement& placement) {
    if (std::ranges::all_of(content.states, [&](const auto& state) { return placement.centres.contains(state.id); })) {
        return;
    }
    Occupancy occupancy;
    std::vector<int> unplaced;
    QPointF latest;
    for (int i = 0; i < std::ssize(content.states); ++i) {
        if (const auto placed = placement.centres.find(content.states[i].id); placed != placement.centres.end()) {
            latest = placed->second;
            occupancy.take(content.states[i].footprint.translated(latest));
        } else {
            unplaced.push_back(i);
        }
    }
    for (const TransitionContent& transition : content.transitions) {
        const auto route = placement.routes.find(transition.id);
        if (route != placement.routes.end() && route->second.label) {
            occupancy.take(rectAround(*route->second.label, transition.label.size));
        }
    }
    for (const int index : unplaced) {
        const StateContent& state = content.states[index];
        latest = freeSpotNear(amidNeighbours(content, index, placement).value_or(latest), state.footprint, occupancy);
        placement.centres[state.id] = latest;
        occupancy.take(state.footprint.translated(latest));
    }
}

} // namespace pathfront::inline diagram
