#pragma once

#include <QByteArray>
#include <QList>
#include <QMap>
#include <QPointF>
#include <QSizeF>
#include <QString>

#include <optional>

// `pathfront-graphviz layout` reads one encoded GraphShape from its standard input and writes one GraphLayout.
// Only indices and sizes cross the pipe, so no text in a model can upset Graphviz. Lengths are pixels; y points down.
// `pathfront-graphviz parse` reads DOT text and writes one DotGraph.

namespace pathfront::inline helper {

enum class FlowDirection { TopDown, LeftToRight };

enum class LayoutEngine {
    Layers,  ///< dot: nodes in ranks, with every edge's course
    Springs, ///< sfdp: nodes only, for graphs too large for dot
};

struct GraphEdge {
    int source = 0;
    int target = 0;
    int weight = 1;
};

struct GraphShape {
    LayoutEngine engine = LayoutEngine::Layers;
    FlowDirection direction = FlowDirection::TopDown;
    QList<QSizeF> nodes; ///< the flow starts at the first
    QList<GraphEdge> edges;
};

struct GraphLayout {
    QList<QPointF> centres;
    QList<QList<QPointF>> courses; ///< for each edge, a polyline from its source to its target; empty if it is straight
};

/// A graph, cluster, node or edge of a DOT file.
struct DotObject {
    QString name;
    QMap<QString, QString> attributes; ///< those that are not empty, defaults included
    bool htmlLabel = false;
    int cluster = -1; ///< the innermost one around a node or cluster
    int tail = 0;     ///< of an edge
    int head = 0;

    QString operator[](const char* attribute) const { return attributes.value(QLatin1String(attribute)); }
};

/// Each list is in the order of the file.
struct DotGraph {
    QString error; ///< if set, there is nothing else
    bool directed = true;
    DotObject root;
    QList<DotObject> clusters;
    QList<DotObject> nodes;
    QList<DotObject> edges;
};

QByteArray encode(const DotGraph& graph);
QByteArray encode(const GraphShape& graph);
QByteArray encode(const GraphLayout& layout);

/// Nothing if the bytes are cut short.
std::optional<DotGraph> decodeDot(const QByteArray& bytes);
/// Nothing if the bytes are cut short, or an edge ends at no node.
std::optional<GraphShape> decodeShape(const QByteArray& bytes);
/// Nothing unless the bytes give finite coordinates to exactly the nodes and edges of `graph`.
std::optional<GraphLayout> decodeLayout(const QByteArray& bytes, const GraphShape& graph);

} // namespace pathfront::inline helper
