#pragma once

#include "core/helper/graphviz/protocol.h"
#include "ui/diagram/painting/content.h"

namespace pathfront::inline diagram {

/// A diagram as Graphviz sees it: no self-loops, and one edge for all that lead from one state to another.
struct DiagramGraph {
    GraphShape shape;
    std::vector<int> nodeOfState;
    std::vector<int> edgeOfTransition; ///< -1 for a self-loop
};

DiagramGraph graphOf(const DiagramContent& content, LayoutEngine engine, FlowDirection direction);

/// What is kept of dot's answer: the rank of each state, and the order of everything across each rank.
struct Ranking {
    struct EdgeRanks {
        int firstRank = 0;
        std::vector<double> across; ///< at each rank from the earlier end to the later; none for a self-loop

        /// Where it should meet the state at its earlier and at its later end, from the centre of that state.
        std::array<QPointF, 2> ports{};

        int lastRank() const { return firstRank + static_cast<int>(across.size()) - 1; }
    };

    int ranks = 0;
    std::vector<int> rankOfState;
    std::vector<double> acrossOfState;
    std::vector<EdgeRanks> courses; ///< for each transition
};

Ranking rankingOf(const DiagramContent& content, const DiagramGraph& graph, const GraphLayout& layout);

/// Swaps the axes for a left-to-right flow. The layers are worked out with x across the flow and y along it.
inline QPointF turned(QPointF point, FlowDirection direction) {
    return direction == FlowDirection::TopDown ? point : point.transposed();
}

inline QRectF turned(const QRectF& rect, FlowDirection direction) {
    return {turned(rect.topLeft(), direction), turned(rect.bottomRight(), direction)};
}

} // namespace pathfront::inline diagram
