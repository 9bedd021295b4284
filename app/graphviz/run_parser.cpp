#include "app/graphviz/run_parser.h"

#include "core/model/limits.h"

#include <cgraph.h>

#include <algorithm>
#include <map>
#include <memory>
#include <unordered_map>

namespace pathfront {
namespace {

using OwnedGraph = std::unique_ptr<Agraph_t, decltype(&agclose)>;

QByteArray& parserMessages() {
    static QByteArray messages;
    return messages;
}

class GraphCopier {
public:
    explicit GraphCopier(Agraph_t* root) : root_(root) {}

    DotGraph copy() {
        graph_.directed = agisdirected(root_) != 0;
        graph_.root = objectOf(root_, AGRAPH);
        std::map<unsigned, Agedge_t*> edges;
        for (Agnode_t* node = agfstnode(root_); node != nullptr; node = agnxtnode(root_, node)) {
            places_[node] = static_cast<int>(graph_.nodes.size());
            graph_.nodes.append(objectOf(node, AGNODE));
            for (Agedge_t* edge = agfstout(root_, node); edge != nullptr; edge = agnxtout(root_, edge)) {
                edges[static_cast<unsigned>(AGSEQ(edge))] = edge;
            }
        }
        for (const auto& [order, edge] : edges) {
            graph_.edges.append(objectOf(edge, AGEDGE));
            graph_.edges.back().tail = places_[agtail(edge)];
            graph_.edges.back().head = places_[aghead(edge)];
        }
        addClusters(root_, -1, 0);
        return std::move(graph_);
    }

private:
    DotObject objectOf(void* source, int kind) const {
        DotObject object;
        // cgraph gives what has no name one that starts with a percent sign.
        if (const char* name = agnameof(source); name != nullptr && (kind == AGNODE || *name != '%')) {
            object.name = QString::fromUtf8(name);
        }
        for (Agsym_t* key = agnxtattr(root_, kind, nullptr); key != nullptr; key = agnxtattr(root_, kind, key)) {
            if (char* value = agxget(source, key); *value != '\0') {
                object.attributes.insert(QString::fromUtf8(key->name), QString::fromUtf8(value));
                object.htmlLabel = object.htmlLabel || (qstrcmp(key->name, "label") == 0 && aghtmlstr(value) != 0);
            }
        }
        return object;
    }

    void addClusters(Agraph_t* parent, int around, int depth) {
        if (depth > limits::kNesting) {
            graph_.error = QStringLiteral("subgraphs are nested more than %1 deep").arg(limits::kNesting);
            return;
        }
        std::map<unsigned, Agraph_t*> children;
        for (Agraph_t* child = agfstsubg(parent); child != nullptr; child = agnxtsubg(child)) {
            children[static_cast<unsigned>(AGSEQ(child))] = child;
        }
        for (const auto& [order, child] : children) {
            DotObject cluster = objectOf(child, AGRAPH);
            if (!cluster.name.startsWith(u"cluster", Qt::CaseInsensitive) && cluster["cluster"] != u"true") {
                addClusters(child, around, depth + 1);
                continue;
            }
            const int index = static_cast<int>(graph_.clusters.size());
            cluster.cluster = around;
            graph_.clusters.append(cluster);
            for (Agnode_t* node = agfstnode(child); node != nullptr; node = agnxtnode(child, node)) {
                // As in a drawing, a node that two clusters mention stays in the first.
                int& home = graph_.nodes[places_[node]].cluster;
                home = home == around ? index : home;
            }
            addClusters(child, index, depth + 1);
        }
    }

    Agraph_t* root_;
    DotGraph graph_;
    std::unordered_map<Agnode_t*, int> places_;
};

} // namespace

DotGraph runParser(std::FILE* input) {
    agseterrf([](char* message) {
        parserMessages() += message;
        return 0;
    });
    // Without this default, a node with no label could not be told from one with an empty label.
    agattr(nullptr, AGNODE, QByteArray("label").data(), QByteArray("\\N").data());
    const OwnedGraph graph(agread(input, nullptr), agclose);
    const OwnedGraph second(graph ? agread(input, nullptr) : nullptr, agclose);
    DotGraph refused;
    if (const qsizetype error = parserMessages().indexOf("Error: "); error >= 0) {
        refused.error = QString::fromUtf8(parserMessages().mid(error + qsizetype(qstrlen("Error: ")))).simplified();
    } else if (!graph) {
        refused.error = QStringLiteral("there is no graph in line 1 or after it");
    } else if (second) {
        refused.error = QStringLiteral("the file holds several graphs; give each a file of its own");
    } else if (std::size_t(agnnodes(graph.get())) + std::size_t(agnedges(graph.get())) > limits::kDeclarations) {
        refused.error = QStringLiteral("the graph has more than %1 nodes and edges").arg(limits::kDeclarations);
    } else {
        return GraphCopier(graph.get()).copy();
    }
    return refused;
}

} // namespace pathfront
