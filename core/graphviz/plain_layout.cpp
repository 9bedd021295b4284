#include "core/graphviz/client.h"

#include <cmath>
#include <vector>

namespace pathfront {
namespace {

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

} // namespace

GraphLayout plainLayout(const GraphShape& graph) {
    constexpr QSizeF roomForLabels(200, 130);
    const std::vector<int> order = breadthFirstOrder(graph);
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(order.size())));
    GraphLayout layout{QList<QPointF>(graph.nodes.size()), QList<QList<QPointF>>(graph.edges.size())};
    double top = 0;
    double x = 0;
    double heading = 1;
    for (std::size_t first = 0; first < order.size(); first += columns) {
        double height = 0;
        for (std::size_t i = first; i < std::min(first + columns, order.size()); ++i) {
            const QSizeF cell = graph.nodes[order[i]] + roomForLabels;
            layout.centres[order[i]] = {x + heading * cell.width() / 2, top + cell.height() / 2};
            x += heading * cell.width();
            height = std::max(height, cell.height());
        }
        top += height;
        heading = -heading;
    }
    return layout;
}

} // namespace pathfront
