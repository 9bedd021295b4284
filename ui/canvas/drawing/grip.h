#pragma once

#include "ui/diagram/painting/diagram.h"

namespace pathfront::inline canvas {

/// Something that the pointer can take hold of.
struct Grip {
    enum class Part { Nothing, Body, Rim, Label, Curve, Bend, Tail, Head };

    Part part = Part::Nothing;
    ElementId element = 0;
    QPointF point;
    qsizetype bend = 0; ///< an index into the route
};

/// The ends and bends of a transition, less any bends that its label covers; none for anything else.
std::vector<Grip> handlesOf(const Diagram& diagram, ElementId element);

/// `reach` is how near counts as on. Only the selected transition has handles.
Grip gripAt(const Diagram& diagram, QPointF point, double reach, ElementId selected);

/// The topmost state within `reach` of a point, or 0. Containers and regions do not count.
ElementId stateNear(const Diagram& diagram, QPointF point, double reach);

/// The container or region that something at a point belongs in, or 0 for the top level. `home` reaches some way past
/// its border, since it grows with what it holds. Those in or within `ignored` do not count.
ElementId levelAt(const Diagram& diagram, QPointF point, ElementId home = 0, const std::set<ElementId>& ignored = {});
/// The container or region that a state is drawn in, or 0.
ElementId levelOf(const DiagramContent& content, ElementId state);
/// With the states drawn inside them.
std::set<ElementId> withInnerStates(const DiagramContent& content, std::set<ElementId> elements);

/// Each state, followed by the transitions that leave it.
std::vector<ElementId> readingOrder(const DiagramContent& content);
/// The state or label that a step in a direction leads to, or 0. `direction` is a unit vector.
ElementId elementTowards(const Diagram& diagram, ElementId from, QPointF direction);
/// Steps through the reading order, round and round. From 0, starts at an end.
ElementId elementAfter(const Diagram& diagram, ElementId from, bool backwards);

} // namespace pathfront::inline canvas
