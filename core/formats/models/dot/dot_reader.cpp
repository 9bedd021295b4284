#include "core/formats/import/label.h"
#include "core/formats/model_formats.h"
#include "core/formats/models/dot/dot.h"
#include "core/helper/graphviz/client.h"

#include <fmt/ranges.h>

#include <QHash>
#include <QRegularExpression>

#include <cmath>
#include <map>
#include <set>

namespace pathfront::inline formats {
namespace {

constexpr int kNoDotState = -1;

[[noreturn]] void refuseDot(QString error) {
    static const QRegularExpression place(QStringLiteral(" in line (\\d+)"));
    constexpr qsizetype kLongest = 200; // it quotes the last token, which may be huge
    const int line = place.match(error).captured(1).toInt();
    refuseAt(line, "not read as DOT: " + error.remove(place).left(kLongest).toStdString());
}

std::optional<Point> dotPosition(const DotObject& node) {
    const QStringList parts = node["pos"].remove(u'!').split(u',');
    const Point point{parts.value(0).toDouble(), -parts.value(1).toDouble()};
    return parts.size() >= 2 && std::isfinite(point.x + point.y) ? std::optional(point) : std::nullopt;
}

bool isInvisible(const DotObject& object) {
    return object["style"].contains(u"invis");
}

/// The walker chooses if some edge could never be taken otherwise. Guards that differ are tried in order.
void settleRivals(Chart& chart) {
    std::map<std::pair<int, std::string>, std::set<std::string>> guards;
    const ChartTransition* rival = nullptr;
    for (const ChartTransition& transition : chart.transitions) {
        for (const std::string& event : transition.events) {
            std::set<std::string>& earlier = guards[{transition.source, event}];
            rival = rival == nullptr && !earlier.empty() ? &transition : rival;
            chart.walkerChooses = chart.walkerChooses || earlier.contains("") || earlier.contains(transition.guard);
            earlier.insert(transition.guard);
        }
    }
    if (rival != nullptr && !chart.walkerChooses) {
        chart.remark(rival->line, "where several guards hold for one event, the first edge in the file is taken");
    }
}

class DotReader {
public:
    explicit DotReader(DotGraph graph) : graph_(std::move(graph)) {}

    Chart read() {
        chart_.title = dotLabelLines(graph_.root).value(0, graph_.root.name).toStdString();
        for (const DotObject& node : std::as_const(graph_.nodes)) {
            nodes_.push_back({&node, readDotNodeLabel(node)});
        }
        collectEdges();
        findComposites();
        for (Node& node : nodes_) {
            node.isMarker = isStartMarker(node);
        }
        std::vector<std::vector<int>> members(clusters_.size() + 1);
        for (int node = 0; node < std::ssize(nodes_); ++node) {
            members[clusterOf(nodes_[node]) + 1].push_back(node);
        }
        addStates(members, -1, kNoDotState);
        if (chart_.states.empty()) {
            refuseAt(1, "the graph has no node that could be a state");
        }
        for (const DotObject& edge : edges_) {
            nodes_[edge.tail].isMarker ? addStart(edge) : addTransitions(edge);
        }
        resolveEventLists(chart_);
        settleRivals(chart_);
        if (chart_.initial.empty()) {
            guessStart();
        }
        return std::move(chart_);
    }

private:
    struct Node {
        const DotObject* object;
        DotNodeLabel label;
        int entering = 0;
        int leaving = 0;
        bool hasTrigger = false; ///< on an edge that leaves it
        bool isMarker = false;
        int standsFor = -1; ///< a cluster
        int state = kNoDotState;
        int itself = kNoDotState; ///< being in that cluster's state and in none of its members
    };

    struct Cluster {
        bool isComposite = false;
        int state = kNoDotState;
    };

    void remark(const DotObject& place, std::string message, std::string element = {}) {
        chart_.remark(dotLineOf(place), std::move(message), std::move(element));
    }

    int clusterOf(const Node& node) const { return node.standsFor >= 0 ? node.standsFor : node.object->cluster; }

    void collectEdges() {
        const auto isNote = [&](int node) { return (*nodes_[node].object)["shape"] == u"note"; };
        for (DotObject edge : std::as_const(graph_.edges)) {
            if (isInvisible(edge) || isNote(edge.tail) || isNote(edge.head)) {
                remark(edge, fmt::format("the edge from '{}' to '{}' is invisible or joins a note, so it is left out",
                                         nodes_[edge.tail].label.name, nodes_[edge.head].label.name));
                continue;
            }
            const bool bothWays = edge["dir"] == u"both" || (!graph_.directed && edge["dir"].isEmpty());
            if (edge["dir"] != u"back") {
                addEdge(edge);
            }
            if (edge["dir"] == u"back" || (bothWays && edge.tail != edge.head)) {
                std::swap(edge.tail, edge.head);
                for (const auto& [tail, head] : {std::pair{"tailport", "headport"}, std::pair{"ltail", "lhead"}}) {
                    const QString atTail = edge[tail];
                    edge.attributes[QLatin1String(tail)] = edge[head];
                    edge.attributes[QLatin1String(head)] = atTail;
                }
                addEdge(edge);
            }
        }
        if (!graph_.directed && !edges_.empty()) {
            remark(edges_.front(), "the graph has no direction, so each edge is taken both ways");
        }
    }

    void addEdge(const DotObject& edge) {
        Node& tail = nodes_[edge.tail];
        ++tail.leaving;
        ++nodes_[edge.head].entering;
        tail.hasTrigger = tail.hasTrigger || !dotLabelLines(edge).value(0, QStringLiteral("/")).startsWith(u'/');
        edges_.push_back(edge);
    }

    /// Edges end at the border of such a cluster, or a node has its name. Others only group their members.
    void findComposites() {
        clusters_.resize(graph_.clusters.size());
        for (int cluster = 0; cluster < graph_.clusters.size(); ++cluster) {
            clusterNamed_[graph_.clusters[cluster].name] = cluster;
        }
        for (Node& node : nodes_) {
            const int cluster = clusterNamed_.value(QStringLiteral("cluster_") + node.object->name, -1);
            const bool isAnchor = isInvisible(*node.object) && node.object->cluster == cluster;
            if (cluster >= 0 && (isAnchor || node.object->cluster == graph_.clusters[cluster].cluster)) {
                node.standsFor = cluster;
                clusters_[cluster].isComposite = true;
            }
        }
        for (const DotObject& edge : edges_) {
            for (const char* end : {"ltail", "lhead"}) {
                if (const int cluster = clusterNamed_.value(edge[end], -1); cluster >= 0) {
                    clusters_[cluster].isComposite = true;
                }
            }
        }
    }

    static bool isStartMarker(const Node& node) {
        static const QRegularExpression name(QStringLiteral("^_*(start|init(ial)?|entry)_?\\d*$"),
                                             QRegularExpression::CaseInsensitiveOption);
        const DotObject& object = *node.object;
        if (node.entering > 0 || node.leaving != 1 || node.standsFor >= 0) {
            return false;
        }
        return object.name.startsWith(u"__start") ||
               (!node.hasTrigger && (isBlank(node) || (isBareText(object) && object.name.contains(name))));
    }

    static bool isBlank(const Node& node) {
        return node.label.name.empty() || (*node.object)["shape"] == u"point" || isInvisible(*node.object);
    }

    static bool isBareText(const DotObject& node) {
        return !node.htmlLabel && (node["shape"] == u"none" || node["shape"].startsWith(u"plain"));
    }

    int addState(ChartState state, int parent) {
        state.parent = parent;
        chart_.states.push_back(std::move(state));
        return static_cast<int>(chart_.states.size()) - 1;
    }

    void addStates(const std::vector<std::vector<int>>& members, int cluster, int parent) {
        for (const int node : members[cluster + 1]) {
            addNode(nodes_[node], parent);
        }
        // Clusters come after their parent, and before its next sibling.
        while (nextCluster_ < graph_.clusters.size() && graph_.clusters[nextCluster_].cluster == cluster) {
            const int inner = nextCluster_++;
            const DotObject& object = graph_.clusters[inner];
            const std::string name = dotLabelLines(object).value(0, object.name).toStdString();
            const bool isLabelled = !dotLabelLines(object).isEmpty() &&
                                    object["label"] != (cluster < 0 ? graph_.root : graph_.clusters[cluster])["label"];
            if (!clusters_[inner].isComposite && !isLabelled) {
                remark(object, fmt::format("the cluster '{}' is taken to group the drawing, not to be a state", name));
                addStates(members, inner, parent);
                continue;
            }
            const int state = addState({.name = name, .line = dotLineOf(object)}, parent);
            addStates(members, inner, state);
            if (clusters_[inner].isComposite) {
                clusters_[inner].state = state;
            } else if (state + 1 == std::ssize(chart_.states)) {
                chart_.states.pop_back(); // it holds only captions
            }
        }
    }

    void addNode(Node& node, int parent) {
        const DotObject& object = *node.object;
        ChartState state;
        state.name = isBlank(node) ? object.name.toStdString() : node.label.name;
        state.line = dotLineOf(object);
        if (node.standsFor >= 0) {
            ChartState& composite = chart_.states[parent];
            composite.name = state.name;
            composite.entry = node.label.entry;
            composite.exit = node.label.exit;
            node.state = parent;
            if (!isInvisible(object)) {
                node.itself = static_cast<int>(chart_.states.size());
                composite.initial = {node.itself};
                addState(std::move(state), parent);
            }
            return;
        }
        const bool isLoose = node.entering + node.leaving == 0;
        if (isLoose && (isBareText(object) || isInvisible(object) || object["shape"] == u"note")) {
            remark(object, fmt::format("'{}' is taken for a caption, and left out", state.name));
        } else if (!node.isMarker) {
            const bool ends = node.leaving == 0 && (object["shape"] == u"doublecircle" ||
                                                    object["peripheries"] == u"2" || object["shape"] == u"point");
            state.kind = ends ? ChartState::Kind::Final : ChartState::Kind::Plain;
            state.entry = node.label.entry;
            state.exit = node.label.exit;
            state.position = dotPosition(object);
            if (node.label.isMoore) {
                remark(object,
                       fmt::format("the second part of the label of '{}' is taken as an output on entering it",
                                   state.name),
                       state.name);
            }
            node.state = addState(std::move(state), parent);
        }
    }

    int endOf(const DotObject& edge, const char* border, int node) const {
        const int cluster = clusterNamed_.value(edge[border], -1);
        return cluster >= 0 ? clusters_[cluster].state : nodes_[node].state;
    }

    bool isBelow(int state, int ancestor) const { return state != ancestor && chart_.isInside(state, ancestor); }

    void addStart(const DotObject& edge) {
        const int target = endOf(edge, "lhead", edge.head);
        const std::string& name = chart_.states[target].name;
        int cluster = nodes_[edge.tail].object->cluster;
        while (cluster >= 0 && !(clusters_[cluster].isComposite && isBelow(target, clusters_[cluster].state))) {
            cluster = graph_.clusters[cluster].cluster;
        }
        if (cluster < 0 && !chart_.initial.empty()) {
            remark(edge, fmt::format("'{}' is marked as a start too, but the first start is used", name), name);
            return;
        }
        const int composite = cluster < 0 ? kNoDotState : clusters_[cluster].state;
        chart_.initialOf(composite) = {target};
        if (nodes_[edge.tail].hasTrigger) {
            remark(edge, "the label on the arrow that marks the start is left out", name);
        } else {
            chart_.initialActionsOf(composite) = readDotEdgeLabel(edge).front().actions;
        }
    }

    void addTransitions(const DotObject& edge) {
        int target = endOf(edge, "lhead", edge.head);
        // A node that is drawn beside its substates is left by any of them, but entered as itself.
        if (const Node& head = nodes_[edge.head]; target == head.state && head.itself != kNoDotState) {
            target = head.itself;
        }
        for (ChartTransition& transition : readDotEdgeLabel(edge)) {
            transition.name = edge["id"].toStdString();
            transition.source = endOf(edge, "ltail", edge.tail);
            transition.targets = {target};
            transition.targets.resize(edge.tail == edge.head && edge["class"] == u"internal" ? 0 : 1);
            transition.line = dotLineOf(edge);
            readDeadline(transition);
            transition.internal = edge.tail != edge.head && isBelow(target, transition.source);
            if (transition.events.size() > 1) {
                remark(edge,
                       fmt::format("any one of {} is taken to fire the edge to '{}'",
                                   fmt::join(transition.events, ", "), chart_.states[target].name),
                       chart_.states[transition.source].name);
            }
            if (transition.events.size() == 1 && isBareCondition(QString::fromStdString(transition.events[0]))) {
                remark(edge,
                       fmt::format("'{}' is taken for an input that the tester brings about; in square brackets "
                                   "it would be a guard",
                                   transition.events[0]),
                       chart_.states[transition.source].name);
            }
            if (dotLabelLines(edge).isEmpty()) {
                const QString port = nodes_[edge.tail].label.ports.value(edge["tailport"].section(u':', 0, 0));
                transition.events = {port.isEmpty() ? "to_" + chart_.states[target].name : port.toStdString()};
                remark(edge, fmt::format("an edge with no label is taken on the input '{}'", transition.events.front()),
                       chart_.states[transition.source].name);
            }
            chart_.transitions.push_back(std::move(transition));
        }
    }

    /// The first node with the strongest hint.
    void guessStart() {
        static const QRegularExpression name(QStringLiteral("(^|[\\W_])(start|init(ial)?|begin)($|[\\W_])|^[sq]0$"),
                                             QRegularExpression::CaseInsensitiveOption);
        // The word says nothing where it is only a part of several names, like `pre_start` and `post_start`.
        const auto hasWord = [](const Node& node) { return node.object->name.contains(name); };
        const bool isAlone = std::ranges::count_if(nodes_, hasWord) == 1;
        const auto hints = [&](const Node& node) {
            const bool isNamed =
                hasWord(node) && (isAlone || name.match(node.object->name).captured() == node.object->name);
            const bool isSource = node.entering == 0 && node.leaving > 0;
            return std::tuple(node.state != kNoDotState, isSource && isBlank(node),
                              (*node.object)["style"].contains(u"bold"), isNamed, isSource, node.leaving > 0);
        };
        const Node& best = *std::ranges::max_element(nodes_, {}, hints);
        chart_.initial = {std::max(0, best.state)};
        const std::string& start = chart_.states[chart_.initial.front()].name;
        remark(*best.object, fmt::format("no arrow marks the start, so it is taken to be '{}'", start), start);
    }

    const DotGraph graph_;
    std::vector<Node> nodes_;
    std::vector<DotObject> edges_; ///< in the direction that they are taken
    std::vector<Cluster> clusters_;
    QHash<QString, int> clusterNamed_;
    int nextCluster_ = 0;
    Chart chart_;
};

/// Waits for the helper program, so call this on a worker thread.
Chart readDot(std::string_view bytes) {
    const QString text = QString::fromUtf8(QByteArrayView(bytes)).remove(u'\r');
    DotGraph graph = parseDot(text.toUtf8());
    if (!graph.error.isEmpty()) {
        refuseDot(graph.error);
    }
    markDotLines(graph, text);
    return DotReader(std::move(graph)).read();
}

} // namespace

template <>
ModelFormat describeFormat<struct DotFormat>() {
    return {.name = "dot",
            .title = "Graphviz DOT",
            .extensions = {"dot", "gv"},
            .signature = R"((?i)^\h*+(?:strict\h++)?digraph\b)",
            .read = readDot,
            .write = writeDot};
}

} // namespace pathfront::inline formats
