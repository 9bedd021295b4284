#include "ui/diagram/layout/ranking.h"

#include "core/helper/graphviz/plain_layout.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace pathfront::inline diagram {
namespace {

double acrossAt(const QList<QPointF>& line, double along) {
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QPointF step = line[i] - line[i - 1];
        if (step.y() != 0 && (line[i - 1].y() - along) * (line[i].y() - along) <= 0) {
            return line[i - 1].x() + step.x() * (along - line[i - 1].y()) / step.y();
        }
    }
    return line.first().x();
}

/// dot breaks cycles depth first, which shows the flow best but gives a tangled graph nearly a rank for each node.
/// Its time grows steeply with the ranks that edges span, so a large graph's edges are turned breadth first instead.
void limitDepth(GraphShape& shape) {
    constexpr int manyEdges = 120;
    if (shape.edges.size() <= manyEdges) {
        return;
    }
    std::vector<int> turn(shape.nodes.size());
    int next = 0;
    for (const int node : breadthFirstOrder(shape)) {
        turn[node] = next++;
    }
    for (GraphEdge& edge : shape.edges) {
        if (turn[edge.source] > turn[edge.target]) {
            std::swap(edge.source, edge.target);
        }
    }
}

} // namespace

DiagramGraph graphOf(const DiagramContent& content, LayoutEngine engine, FlowDirection direction) {
    // sfdp knows nothing of labels, so their room is added to the states.
    const QSizeF room = engine == LayoutEngine::Springs ? QSizeF(220, 140) : QSizeF(0, 0);
    std::vector<int> states(content.states.size());
    std::iota(states.begin(), states.end(), 0);
    std::ranges::stable_partition(states, [&](int state) { return content.states[state].initial; });

    DiagramGraph graph{{engine, direction}, std::vector<int>(states.size())};
    for (const int state : states) {
        graph.nodeOfState[state] = static_cast<int>(graph.shape.nodes.size());
        graph.shape.nodes.append(content.states[state].footprint.size() + room);
    }
    std::map<std::pair<int, int>, int> edges;
    const auto join = [&](int source, int target) {
        const auto [edge, added] = edges.try_emplace({source, target}, edges.size());
        if (added) {
            graph.shape.edges.append({graph.nodeOfState[source], graph.nodeOfState[target], 0});
        }
        ++graph.shape.edges[edge->second].weight;
        return edge->second;
    };
    std::vector<bool> entered(states.size());
    for (const TransitionContent& transition : content.transitions) {
        graph.edgeOfTransition.push_back(transition.isLoop() ? -1 : join(transition.source, transition.target));
        entered[transition.target] = entered[transition.target] || !transition.isLoop();
    }
    // A state that is entered only from several at once has no edge to show it, but still comes after them.
    for (const TransitionContent& transition : content.transitions) {
        if (transition.hasSeveralSources() && !transition.stays && !entered[transition.target] &&
            !content.states[transition.target].initial) {
            const int source = transition.anySource ? states.front() : transition.sources.back();
            if (source != transition.target) {
                join(source, transition.target);
            }
        }
    }
    limitDepth(graph.shape);
    return graph;
}

Ranking rankingOf(const DiagramContent& content, const DiagramGraph& graph, const GraphLayout& layout) {
    const auto centreOf = [&](int node) { return turned(layout.centres[node], graph.shape.direction); };
    std::vector<double> levels;
    levels.reserve(graph.nodeOfState.size());
    for (const int node : graph.nodeOfState) {
        levels.push_back(centreOf(node).y());
    }
    std::ranges::sort(levels);
    levels.erase(std::ranges::unique(levels).begin(), levels.end());

    Ranking ranking{static_cast<int>(levels.size())};
    for (const int node : graph.nodeOfState) {
        ranking.rankOfState.push_back(std::ranges::lower_bound(levels, centreOf(node).y()) - levels.begin());
        ranking.acrossOfState.push_back(centreOf(node).x());
    }
    for (std::size_t i = 0; i < content.transitions.size(); ++i) {
        const TransitionContent& transition = content.transitions[i];
        Ranking::EdgeRanks& course = ranking.courses.emplace_back();
        const auto [first, last] =
            std::minmax(ranking.rankOfState[transition.source], ranking.rankOfState[transition.target]);
        if (first == last) {
            continue;
        }
        QList<QPointF> line;
        for (const QPointF point : layout.courses[graph.edgeOfTransition[i]]) {
            line.append(turned(point, graph.shape.direction));
        }
        const GraphEdge& edge = graph.shape.edges[graph.edgeOfTransition[i]];
        line.prepend(centreOf(edge.source));
        line.append(centreOf(edge.target));
        course.firstRank = first;
        for (int rank = first; rank <= last; ++rank) {
            course.across.push_back(acrossAt(line, levels[rank]));
        }
    }
    return ranking;
}

} // namespace pathfront::inline diagram
