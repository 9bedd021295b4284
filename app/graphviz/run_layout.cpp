#include "app/graphviz/run_layout.h"

#include <gvc.h>

#include <memory>
#include <vector>

namespace pathfront {
namespace {

constexpr double pointsPerInch = 72;
/// Past this many edges, dot's searches for fewer crossings and straighter edges are cut short.
constexpr int thoroughEdges = 150;

// Graphviz 2 takes its strings as char*, hence the copies.
void setAttribute(void* object, QByteArray name, QByteArray value) {
    QByteArray fallback("");
    agsafeset(object, name.data(), value.data(), fallback.data());
}

void configure(Agraph_t* graph, const GraphShape& shape) {
    if (shape.engine == LayoutEngine::Springs) {
        setAttribute(graph, "overlap", "prism");
        setAttribute(graph, "splines", "none");
        return;
    }
    const bool thorough = shape.edges.size() <= thoroughEdges;
    setAttribute(graph, "rankdir", shape.direction == FlowDirection::TopDown ? "TB" : "LR");
    setAttribute(graph, "splines", "polyline");
    setAttribute(graph, "mclimit", thorough ? "4" : "0.2");
    if (!thorough) {
        setAttribute(graph, "nslimit", "0.2");
    }
}

QPointF fromGraphviz(pointf point) {
    return {point.x, -point.y};
}

QList<QPointF> courseOf(Agedge_t* edge) {
    QList<QPointF> course;
    if (const splines* drawn = ED_spl(edge); drawn != nullptr && drawn->size > 0) {
        const bezier& curve = drawn->list[0];
        for (int i = 0; i < static_cast<int>(curve.size); i += 3) {
            course.append(fromGraphviz(curve.list[i]));
        }
    }
    return course;
}

} // namespace

std::optional<GraphLayout> runLayout(const GraphShape& shape) {
    const std::unique_ptr<GVC_t, decltype(&gvFreeContext)> context(gvContext(), gvFreeContext);
    const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agopen(QByteArray("g").data(), Agdirected, nullptr),
                                                              agclose);
    configure(graph.get(), shape);
    std::vector<Agnode_t*> nodes;
    for (const QSizeF size : shape.nodes) {
        Agnode_t* node = agnode(graph.get(), QByteArray::number(qsizetype(nodes.size())).data(), 1);
        setAttribute(node, "shape", "box");
        setAttribute(node, "label", "");
        setAttribute(node, "width", QByteArray::number(size.width() / pointsPerInch));
        setAttribute(node, "height", QByteArray::number(size.height() / pointsPerInch));
        nodes.push_back(node);
    }
    std::vector<Agedge_t*> edges;
    for (const GraphEdge& wanted : shape.edges) {
        edges.push_back(agedge(graph.get(), nodes[wanted.source], nodes[wanted.target], nullptr, 1));
        setAttribute(edges.back(), "weight", QByteArray::number(wanted.weight));
        setAttribute(edges.back(), "dir", "none");
    }

    // gvLayout can return 0 after failing, so the error count is checked too.
    const char* engine = shape.engine == LayoutEngine::Layers ? "dot" : "sfdp";
    if (gvLayout(context.get(), graph.get(), engine) != 0 || agerrors() > AGWARN) {
        return std::nullopt;
    }
    GraphLayout layout;
    for (Agnode_t* node : nodes) {
        layout.centres.append(fromGraphviz(ND_coord(node)));
    }
    for (Agedge_t* edge : edges) {
        layout.courses.append(courseOf(edge));
    }
    gvFreeLayout(context.get(), graph.get());
    return layout;
}

} // namespace pathfront
