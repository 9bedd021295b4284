#pragma once

#include "ui/diagram/painting/diagram.h"

// Changes made by hand. Each gives only the centres and routes that change, for Diagram::place().

namespace pathfront::inline diagram {

/// Shifts the states among some elements, with all that they hold, or, if there are none, the transitions' labels.
Placement shiftedElements(const Diagram& diagram, const std::set<ElementId>& elements, QPointF shift);

/// Shifts all that lies inside a container, or everything for -1, and leaves the transitions that cross its border.
Placement shiftedContent(const Diagram& diagram, int container, QPointF shift);

enum class Alignment { Left, Centre, Right, Top, Middle, Bottom, EvenlyAcross, EvenlyDown };

Placement alignedStates(const Diagram& diagram, const std::set<ElementId>& elements, Alignment alignment);

/// A transition's bends, with the one that is held.
struct HeldBend {
    ElementId transition = 0;
    QPolygonF via;
    qsizetype index = 0;
};

/// Starts a bend where an edge is gripped, in place of any close by.
HeldBend newBend(const Diagram& diagram, ElementId transition, QPointF grip);
/// A label that was on the edge stays on it.
Placement bentThrough(const Diagram& diagram, HeldBend bend, QPointF point);

/// Bends a transition, and those that it crowds, just far enough that their labels lie on nothing else.
/// Edges that have been given several bends, or a place for their label, are left alone.
Placement clearedLabels(Diagram diagram, ElementId transition);

} // namespace pathfront::inline diagram
