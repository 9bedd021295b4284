#pragma once

#include "ui/render/edge_shape.h"

#include <memory>

namespace pathfront {

/// Content and placement, with the geometry that follows from those two alone. Vectors are indexed like the content's.
class Diagram {
public:
    /// Every state must have a centre; see fitInUnplaced().
    Diagram(std::shared_ptr<const DiagramContent> content, Placement placement);

    const DiagramContent& content() const { return *content_; }

    const Placement& placement() const { return placement_; }

    const std::vector<QRectF>& states() const { return states_; }

    const std::vector<EdgeShape>& edges() const { return edges_; }

    /// Linear in the size of the diagram.
    QRectF bounds() const;

    /// A state's box or a transition's label.
    std::optional<QRectF> boxOf(ElementId element) const;
    /// The label or state at a point, or else the nearest edge within `reach`; 0 if there is none.
    ElementId elementAt(QPointF point, double reach) const;

    /// Reshapes only the state's own transitions. Self-loops, and route points that face the state, move with it.
    void moveState(ElementId state, QPointF centre);

private:
    EdgeEnd endAt(int state) const;
    EdgeShape shapeOf(const TransitionContent& transition) const;

    std::shared_ptr<const DiagramContent> content_;
    Placement placement_;
    std::vector<QRectF> states_;
    std::vector<EdgeShape> edges_;
};

} // namespace pathfront
