#include "core/helper/graphviz/plain_layout.h"

#include <cmath>

namespace pathfront::inline helper {
namespace {

constexpr QSizeF nodeSpacing(40, 40);

/// Rows run back and forth, so that nodes close in the order stay close.
QList<QPointF> gridCentres(const GraphShape& graph) {
    const std::vector<int> order = breadthFirstOrder(graph);
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(order.size())));
    QList<QPointF> centres(graph.nodes.size());
    double top = 0;
    double x = 0;
    double heading = 1;
    for (std::size_t first = 0; first < order.size(); first += columns) {
        double height = 0;
        for (std::size_t i = first; i < std::min(first + columns, order.size()); ++i) {
            const QSizeF cell = graph.nodes[order[i]] + nodeSpacing;
            centres[order[i]] = {x + heading * cell.width() / 2, top + cell.height() / 2};
            x += heading * cell.width();
            height = std::max(height, cell.height());
        }
        top += height;
        heading = -heading;
    }
    return centres;
}

/// Each node goes one rank past the last of its neighbours that are already placed.
QList<QPointF> rankedCentres(const GraphShape& graph) {
    std::vector<std::vector<int>> neighbours(graph.nodes.size());
    for (const GraphEdge& edge : graph.edges) {
        neighbours[edge.source].push_back(edge.target);
        neighbours[edge.target].push_back(edge.source);
    }
    QSizeF cell;
    for (const QSizeF size : graph.nodes) {
        cell = cell.expandedTo(size + nodeSpacing);
    }
    std::vector<int> ranks(graph.nodes.size(), -1);
    std::vector<int> filled(graph.nodes.size());
    QList<QPointF> centres(graph.nodes.size());
    for (const int node : breadthFirstOrder(graph)) {
        int rank = 0;
        for (const int neighbour : neighbours[node]) {
            rank = std::max(rank, ranks[neighbour] + 1);
        }
        ranks[node] = rank;
        const QPointF inRanks(filled[rank]++, rank);
        const QPointF place = graph.direction == FlowDirection::TopDown ? inRanks : inRanks.transposed();
        centres[node] = {place.x() * cell.width(), place.y() * cell.height()};
    }
    return centres;
}

} // namespace

GraphLayout plainLayout(const GraphShape& graph) {
    return {graph.engine == LayoutEngine::Layers ? rankedCentres(graph) : gridCentres(graph),
            QList<QList<QPointF>>(graph.edges.size())};
}

std::vector<int> breadthFirstOrder(const GraphShape& graph) {
    std::vector<std::vector<int>> successors(graph.nodes.size());
    for (const GraphEdge& edge : graph.edges) {
        successors[edge.source].push_back(edge.target);
    }
    std::vector<int> order;
    std::vector<bool> seen(graph.nodes.size());
    const auto visit = [&](int node) {
        if (!seen[node]) {
            seen[node] = true;
            order.push_back(node);
        }
    };
    std::size_t next = 0;
    for (int root = 0; root < graph.nodes.size(); ++root) {
        for (visit(root); next < order.size(); ++next) {
            for (const int successor : successors[order[next]]) {
                visit(successor);
            }
        }
    }
    return order;
}

} // namespace pathfront::inline helper
