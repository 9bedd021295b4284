#include "ui/diagram/layout/level_parts.h"

#include "core/helper/graphviz/plain_layout.h"
#include "ui/diagram/layout/level.h"

#include <algorithm>
#include <map>

namespace pathfront::inline diagram {
namespace {

int addToPart(LevelPart& part, const DiagramContent& content, int state) {
    StateContent& node =
        part.flat.states.emplace_back(state < 0 ? StateContent{.size = {1, 1}} : content.states[state]);
    node.id = static_cast<ElementId>(part.flat.states.size());
    node.footprint = rectAround({}, state < 0 ? node.size : smallestState);
    node.transitions.clear();
    part.states.push_back(state);
    part.flat.isChart = true;
    return static_cast<int>(part.states.size()) - 1;
}

/// The transitions of a level that its layout makes room for.
std::vector<int> joiningTransitions(const DiagramContent& content, int container) {
    std::vector<int> joining = container < 0 ? std::vector<int>() : content.states[container].inner;
    for (int i = 0; container < 0 && i < std::ssize(content.transitions); ++i) {
        if (content.transitions[i].level < 0) {
            joining.push_back(i);
        }
    }
    const bool tiled = container >= 0 && content.states[container].tiled;
    std::erase_if(joining, [&](int i) { return tiled || content.transitions[i].isLoop(); });
    return joining;
}

/// Graphviz lays out the parts side by side, and each takes its own nodes and edges from the answer.
QString rankTogether(const std::vector<LevelPart*>& parts, const ArrangeOptions& options, const std::stop_token& stop) {
    GraphShape all{LayoutEngine::Layers, FlowDirection::TopDown};
    std::vector<DiagramGraph> graphs;
    for (const LevelPart* part : parts) {
        const GraphShape& shape = graphs.emplace_back(graphOf(part->flat, all.engine, all.direction)).shape;
        const auto first = static_cast<int>(all.nodes.size());
        all.nodes += shape.nodes;
        for (const GraphEdge& edge : shape.edges) {
            all.edges.append({first + edge.source, first + edge.target, edge.weight});
        }
    }
    const LayoutAnswer answer = layOutGraph(all, stop, options.helper);
    qsizetype node = 0;
    qsizetype edge = 0;
    for (std::size_t i = 0; i < parts.size() && answer.outcome == LayoutOutcome::Done; ++i) {
        const GraphShape& shape = graphs[i].shape;
        parts[i]->ranking = rankingOf(
            parts[i]->flat, graphs[i],
            {answer.layout.centres.mid(node, shape.nodes.size()), answer.layout.courses.mid(edge, shape.edges.size())});
        node += shape.nodes.size();
        edge += shape.edges.size();
    }
    return answer.message;
}

} // namespace

std::vector<LevelPart> partsOf(const DiagramContent& content, int container) {
    std::vector<int> children = content.childrenOf(container);
    std::ranges::stable_partition(children, [&](int child) { return content.states[child].initial; });
    const std::vector<int> joining = joiningTransitions(content, container);
    std::map<int, int> leaders;
    for (const int child : children) {
        leaders[child] = child;
    }
    const auto leaderOf = [&](int state) {
        while (leaders[state] != state) {
            state = leaders[state] = leaders[leaders[state]];
        }
        return state;
    };
    for (const int index : joining) {
        if (const TransitionContent& edge = content.transitions[index]; !edge.isInward()) {
            const int leader = leaderOf(edge.outerTarget);
            leaders[leader] = leaderOf(edge.outerSource);
        }
    }
    std::vector<LevelPart> parts;
    std::map<int, std::size_t> partOfLeader;
    std::map<int, int> nodes;
    for (const int child : children) {
        const std::size_t part = partOfLeader.try_emplace(leaderOf(child), parts.size()).first->second;
        parts.resize(std::max(parts.size(), part + 1));
        nodes[child] = addToPart(parts[part], content, child);
    }
    for (const int index : joining) {
        const TransitionContent& edge = content.transitions[index];
        LevelPart& part =
            parts[partOfLeader[leaderOf(edge.outerSource == container ? edge.outerTarget : edge.outerSource)]];
        const auto nodeOf = [&](int state) { return state == container ? addToPart(part, content, -1) : nodes[state]; };
        const auto own = static_cast<int>(part.transitions.size());
        TransitionContent joint{static_cast<ElementId>(own + 1), nodeOf(edge.outerSource), nodeOf(edge.outerTarget)};
        joint.label.size = edge.label.size;
        part.flat.states[joint.source].transitions.push_back(own);
        part.flat.states[joint.target].transitions.push_back(own);
        part.flat.transitions.push_back(std::move(joint));
        part.transitions.push_back(index);
    }
    return parts;
}

QString rankParts(const std::vector<LevelPart*>& parts, const ArrangeOptions& options, Ranker ranker,
                  const std::stop_token& stop) {
    const auto sizeOf = [](const LevelPart* part) { return part->transitions.size(); };
    std::vector<LevelPart*> batch;
    std::size_t edges = 0;
    QString message;
    const auto rankBatch = [&] {
        // Once Graphviz has failed, waiting for it again would only add delay.
        if (!batch.empty() && message.isEmpty()) {
            message = rankTogether(batch, options, stop);
        }
        batch.clear();
        edges = 0;
    };
    for (LevelPart* part : parts) {
        if (ranker == Ranker::Graphviz && part->states.size() > 2 && sizeOf(part) <= smallDiagram) {
            if (edges + sizeOf(part) > smallDiagram) {
                rankBatch();
            }
            batch.push_back(part);
            edges += sizeOf(part);
        }
    }
    rankBatch();
    for (LevelPart* part : parts) {
        if (!part->ranking && (ranker == Ranker::Plain || sizeOf(part) <= smallDiagram)) {
            if (part->transitions.size() == 1) {
                // The plain ranks start at the initial state, even against the only arrow.
                const TransitionContent& only = part->flat.transitions.front();
                part->flat.states[only.source].initial = true;
                part->flat.states[only.target].initial = false;
            }
            const DiagramGraph graph = graphOf(part->flat, LayoutEngine::Layers, FlowDirection::TopDown);
            part->ranking = rankingOf(part->flat, graph, plainLayout(graph.shape));
        }
    }
    return message;
}

} // namespace pathfront::inline diagram
