#pragma once

#include "ui/diagram/painting/curve.h"
#include "ui/diagram/painting/placement.h"

namespace pathfront::inline diagram {

constexpr double arrowLength = 9;

struct EdgeShape {
    Curve curve; ///< ends at the base of the arrowhead
    QPointF tip;
    QRectF label;
    QRectF bounds;           ///< of all three
    bool joinsLabel = false; ///< the curve ends on the label, and does not pass under it

    std::optional<QPointF> history;  ///< the centre of the H at its tip
    std::vector<EdgeShape> branches; ///< from the label to each further target

    /// Where the curve comes nearest to a label that has been moved off it.
    std::optional<QPointF> leaderFoot() const;
};

struct EdgeEnd {
    enum class Outline { Rounded, Diamond, Circle, Area };

    QRectF box;
    QRectF footprint; ///< with the state's self-loops and their labels
    Outline outline = Outline::Rounded;
    QRectF header; ///< of a container
    QRectF outer;  ///< the outermost container around this end that the edge leaves; null if there is none
};

/// An edge depends on nothing but its own route and its two states.
EdgeShape shapeEdge(const TransitionContent& transition, const EdgeEnd& source, const EdgeEnd& target,
                    const EdgeRoute& route);

/// A line through some points from a label to a state, or else from the state to the label.
EdgeShape shapeSpur(const QRectF& label, const EdgeEnd& state, const QPolygonF& via, bool toState, History history);

/// Whether a point lies straight out from one of a state's sides. An edge from there meets that side squarely.
bool facesSide(const QRectF& state, QPointF point);

} // namespace pathfront::inline diagram
