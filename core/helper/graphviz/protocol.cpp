#include "core/helper/graphviz/protocol.h"

#include <QDataStream>
#include <QIODevice>

#include <algorithm>
#include <cmath>

namespace pathfront::inline helper {

static QDataStream& operator<<(QDataStream& stream, const GraphEdge& edge) {
    return stream << edge.source << edge.target << edge.weight;
}

static QDataStream& operator>>(QDataStream& stream, GraphEdge& edge) {
    return stream >> edge.source >> edge.target >> edge.weight;
}

static QDataStream& operator<<(QDataStream& stream, const DotObject& object) {
    return stream << object.name << object.attributes << object.htmlLabel << object.cluster << object.tail
                  << object.head;
}

static QDataStream& operator>>(QDataStream& stream, DotObject& object) {
    return stream >> object.name >> object.attributes >> object.htmlLabel >> object.cluster >> object.tail >>
           object.head;
}

namespace {

/// Opens every message, so that stray output is never read as a length. The last byte is the protocol's version.
constexpr quint32 messageMark = 0x50464701;

template <typename... Fields>
QByteArray writeMessage(const Fields&... fields) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    ((stream << messageMark) << ... << fields);
    return bytes;
}

template <typename... Fields>
bool readMessage(const QByteArray& bytes, Fields&... fields) {
    QDataStream stream(bytes);
    quint32 mark = 0;
    stream >> mark;
    return mark == messageMark && (stream >> ... >> fields).status() == QDataStream::Ok && stream.atEnd();
}

bool allFinite(const QList<QPointF>& points) {
    return std::ranges::all_of(points, [](QPointF p) { return std::isfinite(p.x()) && std::isfinite(p.y()); });
}

} // namespace

QByteArray encode(const DotGraph& graph) {
    return writeMessage(graph.error, graph.directed, graph.root, graph.clusters, graph.nodes, graph.edges);
}

std::optional<DotGraph> decodeDot(const QByteArray& bytes) {
    DotGraph graph;
    if (readMessage(bytes, graph.error, graph.directed, graph.root, graph.clusters, graph.nodes, graph.edges)) {
        return graph;
    }
    return std::nullopt;
}

QByteArray encode(const GraphShape& graph) {
    return writeMessage(graph.engine, graph.direction, graph.nodes, graph.edges);
}

QByteArray encode(const GraphLayout& layout) {
    return writeMessage(layout.centres, layout.courses);
}

std::optional<GraphShape> decodeShape(const QByteArray& bytes) {
    GraphShape graph;
    const auto joinsNodes = [&](const GraphEdge& edge) {
        return std::min(edge.source, edge.target) >= 0 && std::max(edge.source, edge.target) < graph.nodes.size();
    };
    if (readMessage(bytes, graph.engine, graph.direction, graph.nodes, graph.edges) &&
        std::ranges::all_of(graph.edges, joinsNodes)) {
        return graph;
    }
    return std::nullopt;
}

std::optional<GraphLayout> decodeLayout(const QByteArray& bytes, const GraphShape& graph) {
    GraphLayout layout;
    if (readMessage(bytes, layout.centres, layout.courses) && layout.centres.size() == graph.nodes.size() &&
        layout.courses.size() == graph.edges.size() && allFinite(layout.centres) &&
        std::ranges::all_of(layout.courses, allFinite)) {
        return layout;
    }
    return std::nullopt;
}

} // namespace pathfront::inline helper
