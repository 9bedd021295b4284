#pragma once

#include "ui/diagram/painting/edge_shape.h"

#include <memory>
#include <set>

namespace pathfront::inline diagram {

/// Content and placement, with the geometry that follows from those two alone. Vectors are indexed like the content's.
class Diagram {
public:
    /// A container's box follows from what it holds, so its centre is dropped. Any other state needs one, or it has a
    /// null box and its transitions have no shape; only a layout that is under way may leave it so.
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
    /// Where a state's name is written, or a transition's label.
    std::optional<QRectF> titleOf(ElementId element) const;
    /// A point at which elementAt() finds the element, unless something covers it.
    std::optional<QPointF> gripOf(ElementId element) const;
    /// The label or state at a point, or else the nearest edge within `reach`; 0 if there is none. A container is found
    /// only by its header and its border, and a region only by the strip with its name.
    /// At a low `zoom`, its enlarged name counts too.
    ElementId elementAt(QPointF point, double reach, double zoom = 1) const;
    /// The innermost container or region at a point, apart from those in or within `ignored`; 0 for the top level.
    ElementId containerAt(QPointF point, const std::set<ElementId>& ignored = {}) const;
    EdgeEnd endAt(int state) const;
    /// The same for one of a transition's ends. Regions touch one another, so an edge within their state meets their
    /// names.
    EdgeEnd endOf(const TransitionContent& transition, int state) const;
    /// The room that a state needs: its footprint, or what a region holds, however large its tile is.
    QRectF extentOf(int state) const;

    bool isPlaced(int state) const { return !states_[state].isNull(); }

    bool isPlaced(const TransitionContent& edge) const { return isPlaced(edge.source) && isPlaced(edge.target); }

    /// Empty for the default course.
    EdgeRoute routeOf(ElementId transition) const;
    /// How a transition would look on another route.
    EdgeShape shapeOf(const TransitionContent& transition, const EdgeRoute& route) const;

    /// Takes over some centres and routes. Returns the elements that may have been reshaped, which depend only on the
    /// keys of `change`. The containers around the states in `loose` keep their boxes. To be quick, it draws the
    /// branches of forks straight; only a new diagram leads them round what is in their way.
    std::set<ElementId> place(const Placement& change, const std::set<ElementId>& loose = {});

private:
    void reshape(int transition);
    void fitContainer(int index, const std::vector<bool>& stale);
    QRectF boxAround(int index) const;
    void placeOutsideLabels();
    void routeSpurs();
    void setBranch(int transition, std::size_t branch, const QPolygonF& via);
    ElementId areaAt(QPointF point, double reach) const;
    std::shared_ptr<const DiagramContent> content_;
    Placement placement_;
    std::vector<QRectF> states_;
    std::vector<QRectF> needs_; ///< like `states_`, but before regions are stretched to their tiles
    std::vector<EdgeShape> edges_;
};

} // namespace pathfront::inline diagram
