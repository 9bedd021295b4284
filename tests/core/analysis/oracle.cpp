#include "tests/core/analysis/oracle.h"

#include <functional>
#include <set>

namespace pathfront::testing {
namespace {

using Allowed = std::function<bool(int transition)>;

std::set<int> reachedFrom(const Model& model, int start, const Allowed& allowed) {
    std::set<int> reached = {start};
    for (std::size_t before = 0; before != reached.size();) {
        before = reached.size();
        for (int t = 0; t < std::ssize(model.transitions); ++t) {
            if (reached.contains(model.transitions[t].source) && allowed(t)) {
                reached.insert(model.transitions[t].target);
            }
        }
    }
    return reached;
}

/// Whether a path of this kind can end at `state`, or keep coming back to it, without visiting `goal`.
bool canSettleAt(const Model& model, ControlKind kind, int state, int goal) {
    const Allowed any = [](int) { return true; };
    const Allowed missesGoal = [&](int t) { return model.transitions[t].target != goal; };
    const std::set<int> future = reachedFrom(model, state, any);
    const bool trapped =
        std::ranges::all_of(future, [&](int later) { return reachedFrom(model, later, any).contains(state); });
    bool leaves = false;
    bool circles = false;
    for (const Transition& next : model.transitions) {
        if (next.source == state) {
            leaves = true;
            circles = circles || (next.target != goal && reachedFrom(model, next.target, missesGoal).contains(state));
        }
    }
    switch (kind) {
    case ControlKind::Ntscd: return !leaves || circles;
    case ControlKind::Nticd: return trapped && !future.contains(goal);
    case ControlKind::Unticd: return !leaves || (trapped && circles);
    }
    return false;
}

bool alwaysVisits(const Model& model, ControlKind kind, const Transition& first, int goal) {
    if (first.source == goal || first.target == goal) {
        return true;
    }
    return std::ranges::none_of(
        reachedFrom(model, first.target, [&](int t) { return model.transitions[t].target != goal; }),
        [&](int state) { return canSettleAt(model, kind, state, goal); });
}

template <typename Depends>
std::vector<DependenceEdge> edgesWhere(const Model& model, Depends depends) {
    std::vector<DependenceEdge> edges;
    for (int a = 0; a < std::ssize(model.transitions); ++a) {
        for (int b = 0; b < std::ssize(model.transitions); ++b) {
            if (depends(a, b)) {
                edges.emplace_back(a, b);
            }
        }
    }
    return edges;
}

} // namespace

std::vector<DependenceEdge> controlByDefinition(const Model& model, ControlKind kind) {
    const std::vector<Transition>& all = model.transitions;
    std::vector<std::vector<bool>> certain(all.size());
    for (std::size_t t = 0; t < all.size(); ++t) {
        for (int goal = 0; goal < std::ssize(model.states); ++goal) {
            certain[t].push_back(alwaysVisits(model, kind, all[t], goal));
        }
    }
    return edgesWhere(model, [&](int a, int b) {
        bool siblingEscapes = false;
        for (std::size_t sibling = 0; sibling < all.size(); ++sibling) {
            siblingEscapes =
                siblingEscapes || (all[sibling].source == all[a].source && !certain[sibling][all[b].source]);
        }
        return certain[a][all[b].source] && siblingEscapes;
    });
}

std::vector<DependenceEdge> dataByDefinition(const Model& model) {
    const std::vector<Effects> effects = effectsOf(model);
    return edgesWhere(model, [&](int a, int b) {
        return std::ranges::any_of(effects[a].writes, [&](int variable) {
            const Allowed keeps = [&](int t) { return std::ranges::count(effects[t].overwrites, variable) == 0; };
            return std::ranges::count(effects[b].reads, variable) > 0 &&
                   reachedFrom(model, model.transitions[a].target, keeps).contains(model.transitions[b].source);
        });
    });
}

TargetSets setsByDefinition(const Model& model, const std::vector<DependenceEdge>& edges, int target) {
    std::set<int> affecting = {target};
    for (std::size_t round = 0; round < model.transitions.size(); ++round) {
        for (const auto& [a, b] : edges) {
            if (affecting.contains(b)) {
                affecting.insert(a);
            }
        }
    }
    TargetSets sets{.affecting = {affecting.begin(), affecting.end()}};
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const auto isSibling = [&](int member) {
            return model.transitions[member].source == model.transitions[t].source;
        };
        if (!affecting.contains(t) && std::ranges::any_of(affecting, isSibling)) {
            sets.critical.push_back(t);
        }
    }
    return sets;
}

} // namespace pathfront::testing
