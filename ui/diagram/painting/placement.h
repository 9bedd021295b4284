#pragma once

#include "ui/diagram/painting/content.h"

#include <QPolygonF>

namespace pathfront::inline diagram {

struct EdgeRoute {
    QPolygonF via; ///< points that the edge passes, from source to target; none for the default course
    std::optional<QPointF> label;
    bool operator==(const EdgeRoute&) const = default;
};

/// Where things are: exactly what a file's `layout` section can store.
struct Placement {
    std::unordered_map<ElementId, QPointF> centres;
    std::unordered_map<ElementId, EdgeRoute> routes;

    /// Takes over every centre and route that `change` has.
    void update(const Placement& change);
    bool operator==(const Placement&) const = default;
};

/// The file's `layout` section, under the ids of the states and transitions that it names. Lines with a syntax
/// error say nothing.
Placement storedPlacement(const SyntaxTree& tree);

} // namespace pathfront::inline diagram
