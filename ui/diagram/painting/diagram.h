#pragma once

#include "ui/diagram/painting/edge_shape.h"

#include <memory>
#include <set>

namespace pathfront::inline diagram {

/// Content and placement, with the geometry that follows from those two alone. Vectors are indexed like the content's.
class Diagram {
public:
    /// Every state must have a centre; see fitInUnplaced().
    Diagram(std::shared_ptr<const DiagramContent> content, Placement placement);

    const DiagramContent& content() const { return *content_; }

    const Placement& placement() const { return placement_; }

    const std::vector<QRectF>& states() const { return states_; }

    const std::vector<EdgeShape>& edges() const { return edges_; }

    const EdgeShape& edgeOf(ElementId transition) const { return edges_[content_->transitionIndex.at(transition)]; }

    /// Linear in the size of the diagram.
    QRectF bounds() const;

    /// A state's box or a transition's label.
    std::optional<QRectF> boxOf(ElementId element) const;
    /// The label or state at a point, or else the nearest edge within `reach`; 0 if there is none.
    ElementId elementAt(QPointF point, double reach) const;

    EdgeEnd endAt(int state) const;
    /// Empty for the default course.
    EdgeRoute routeOf(ElementId transition) const;
    /// How a transition would look on another route.
    EdgeShape shapeOf(const TransitionContent& transition, const EdgeRoute& route) const;

    /// Takes over some centres and routes. Returns the elements that were reshaped, which are no more than need be.
    std::set<ElementId> place(const Placement& change);

private:
    std::shared_ptr<const DiagramContent> content_;
    Placement placement_;
    std::vector<QRectF> states_;
    std::vector<EdgeShape> edges_;
};

} // namespace pathfront::inline diagram
