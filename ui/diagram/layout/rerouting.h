#pragma once

#include "ui/diagram/painting/diagram.h"

namespace pathfront::inline diagram {

/// Whether a label would lie on no other, on no state, and on neither the header nor the border of a container.
bool labelIsClear(const Diagram& diagram, int transition, const QRectF& label);

/// New routes for transitions of one level, round the states and labels in their way. If the best way has no room for a
/// label, the route passes through the label where it is, or through a clear spot near it. The cells searched come off
/// `budget`.
Placement reroutedAtLevel(const Diagram& diagram, int level, const std::vector<int>& transitions, int& budget);

/// The cells that all routes of a layout may search, and those that an edit can wait for.
constexpr int routingBudget = 4'000'000;
constexpr int quickRoutingBudget = 400'000;

/// The same for transitions of any level. Self-loops are left alone.
Placement rerouted(Diagram diagram, const std::set<ElementId>& transitions, int budget = quickRoutingBudget);

} // namespace pathfront::inline diagram
