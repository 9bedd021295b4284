#include "core/analysis/dependence/dependence.h"

namespace pathfront::inline analysis {
namespace {

template <typename Lookup>
std::vector<DependenceEdge> sortedEdges(std::size_t transitions, Lookup dependenciesOf) {
    std::vector<DependenceEdge> edges;
    for (int b = 0; std::cmp_less(b, transitions); ++b) {
        for (const int a : dependenciesOf(b)) {
            edges.emplace_back(a, b);
        }
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

} // namespace

Dependence::Dependence(const Model& model, ControlKind kind)
    : control_(model, kind), data_(model), stateCount_(model.states.size()) {
    for (const Transition& transition : model.written().transitions) {
        source_.push_back(transition.source);
    }
}

std::vector<DependenceEdge> Dependence::controlEdges() const {
    return sortedEdges(source_.size(), [this](int b) { return control_.controllersOf(source_[b]); });
}

std::vector<DependenceEdge> Dependence::dataEdges() const {
    return sortedEdges(source_.size(), [this](int b) { return DataDependence::Walk(data_).newWritersFor(b); });
}

TargetSets Dependence::setsOf(int target) const {
    ControlDependence control = control_;
    DataDependence::Walk data(data_);
    std::vector<bool> affecting(source_.size());
    std::vector<bool> affectingSource(stateCount_);
    std::vector<int> pending;
    const auto add = [&](const std::vector<int>& transitions) {
        for (const int transition : transitions) {
            if (!affecting[transition]) {
                affecting[transition] = true;
                control.forget(transition);
                pending.push_back(transition);
            }
        }
    };
    add({target});
    while (!pending.empty()) {
        const int transition = pending.back();
        pending.pop_back();
        add(data.newWritersFor(transition));
        if (const int state = source_[transition]; !affectingSource[state]) {
            affectingSource[state] = true;
            add(control.controllersOf(state));
        }
    }
    TargetSets sets;
    for (int transition = 0; transition < std::ssize(source_); ++transition) {
        if (affectingSource[source_[transition]]) {
            (affecting[transition] ? sets.affecting : sets.critical).push_back(transition);
        }
    }
    return sets;
}

} // namespace pathfront::inline analysis
