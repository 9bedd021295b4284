#include "core/analysis/dependence/skeleton.h"

#include "core/model/chart/hierarchy.h"

#include <map>

namespace pathfront::inline analysis {
namespace {

Skeleton flatSkeletonOf(const Model& model) {
    Skeleton skeleton{model.states.size()};
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        skeleton.edges.push_back({model.transitions[t].source, model.transitions[t].target, t});
    }
    return skeleton;
}

bool isInnermostOfItsRegion(const Model& model, int state) {
    return model.states[state].children.empty() || hasRegions(model, state);
}

/// By region, with kNoState for the top level.
std::map<int, std::vector<int>> nodesByRegion(const Model& model, const std::vector<int>& states) {
    std::map<int, std::vector<int>> nodes;
    for (const int state : states) {
        if (isInnermostOfItsRegion(model, state)) {
            nodes[regionOf(model, state)].push_back(state);
        }
    }
    return nodes;
}

} // namespace

Graph Skeleton::graph(const std::function<bool(const Edge&)>& keeps) const {
    Graph result(nodes);
    for (const Edge& edge : edges) {
        if (!keeps || keeps(edge)) {
            result[edge.source].push_back(edge.target);
        }
    }
    return result;
}

std::vector<int> nodesOf(const Model& written, int state) {
    if (!written.isChart()) {
        return {state};
    }
    std::vector<int> nodes;
    for (int inner = state; inner < written.states[state].end; ++inner) {
        if (written.states[inner].place == written.states[state].place && isInnermostOfItsRegion(written, inner)) {
            nodes.push_back(inner);
        }
    }
    return nodes;
}

Skeleton controlSkeletonOf(const Model& written) {
    if (!written.isChart()) {
        return flatSkeletonOf(written);
    }
    Skeleton skeleton{written.states.size()};
    for (int t = 0; t < std::ssize(written.transitions); ++t) {
        const Transition& transition = written.transitions[t];
        for (const int node : transition.stays ? nodesOf(written, transition.source) : std::vector<int>()) {
            skeleton.edges.push_back({node, node, t});
        }
        std::map<int, std::vector<int>> from = nodesByRegion(written, statesExitedBy(written, transition));
        std::map<int, std::vector<int>> to = nodesByRegion(written, statesEnteredBy(written, transition));
        for (const auto& [region, nodes] : from) {
            to.try_emplace(region, std::vector{region});
        }
        for (const auto& [region, targets] : to) {
            const std::vector<int>& sources = from.try_emplace(region, std::vector{region}).first->second;
            // A history may restore many states. Its edges pass through the first, so that they do not multiply.
            for (const int source : sources) {
                skeleton.edges.push_back({source, targets.front(), t});
            }
            for (const int target : std::span(targets).subspan(1)) {
                skeleton.edges.push_back({sources.front(), target, t});
            }
        }
    }
    return skeleton;
}

Skeleton flowSkeletonOf(const Model& written) {
    if (!written.isChart()) {
        return flatSkeletonOf(written);
    }
    const int states = static_cast<int>(written.states.size());
    Skeleton skeleton{written.states.size() + 2 * written.transitions.size()};
    for (int t = 0; t < std::ssize(written.transitions); ++t) {
        skeleton.edges.push_back({states + 2 * t, states + 2 * t + 1, t});
    }
    for (int t = 0; t < std::ssize(written.transitions); ++t) {
        const Transition& transition = written.transitions[t];
        const std::vector<int> kept = transition.stays ? leavesWithin(written, transition.source) : std::vector<int>();
        for (const int state : transition.stays ? kept : statesExitedBy(written, transition)) {
            skeleton.edges.push_back({state, states + 2 * t});
        }
        for (const int state : transition.stays ? kept : statesEnteredBy(written, transition)) {
            if (written.states[state].children.empty()) {
                skeleton.edges.push_back({states + 2 * t + 1, state});
            }
        }
    }
    return skeleton;
}

} // namespace pathfront::inline analysis
