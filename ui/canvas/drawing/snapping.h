#pragma once

#include "ui/diagram/painting/diagram.h"

#include <QLineF>

namespace pathfront::inline canvas {

constexpr double gridPitch = 10;

struct Snap {
    QPointF point;
    QList<QLineF> guides; ///< to the states that it has come into line with
};

/// Brings a point into line with the centre of a state in `area`, if that is within `reach`, or else onto the grid.
Snap snapped(const Diagram& diagram, QPointF point, double reach, const QRectF& area,
             const std::set<ElementId>& ignored = {});

} // namespace pathfront::inline canvas
