#include "core/analysis/dependence/dependence.h"

#include <algorithm>
#include <ranges>
#include <set>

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

std::vector<Influence> Dependence::closureOf(int target) const {
    ControlDependence control = control_;
    DataDependence::Walk data(data_);
    std::vector<Influence> links;
    std::vector<bool> affecting(source_.size());
    std::vector<int> nearestLeaving(stateCount_, -1);
    const auto add = [&](const std::vector<int>& transitions, Influence::Kind kind, int on) {
        for (const int transition : transitions) {
            if (!affecting[transition]) {
                affecting[transition] = true;
                control.forget(transition);
                links.push_back({transition, kind, on});
            }
        }
    };
    add({target}, Influence::Kind::Target, -1);
    for (std::size_t next = 0; next < links.size();) {
        const int dependent = links[next++].transition;
        add(data.newWritersFor(dependent), Influence::Kind::Data, dependent);
        if (const int state = source_[dependent]; nearestLeaving[state] < 0) {
            nearestLeaving[state] = dependent;
            add(control.controllersOf(state), Influence::Kind::Control, dependent);
        }
    }
    for (int transition = 0; transition < std::ssize(source_); ++transition) {
        if (const int rival = nearestLeaving[source_[transition]]; rival >= 0 && !affecting[transition]) {
            links.push_back({transition, Influence::Kind::Critical, rival});
        }
    }
    return links;
}

TargetSets Dependence::setsOf(int target) const {
    TargetSets sets;
    for (const Influence& link : closureOf(target)) {
        (link.kind == Influence::Kind::Critical ? sets.critical : sets.affecting).push_back(link.transition);
    }
    std::ranges::sort(sets.affecting);
    return sets;
}

std::vector<Influence> Dependence::influencesOn(int target) const {
    std::vector<Influence> links = closureOf(target);
    for (Influence& link : links) {
        if (link.kind == Influence::Kind::Data) {
            link.variables = data_.variablesBetween(link.transition, link.on);
        }
    }
    return links;
}

std::vector<Influence> Dependence::influencesAmong(const std::vector<int>& transitions) const {
    const std::set<int> among(transitions.begin(), transitions.end());
    std::vector<Influence> links;
    for (const int dependent : transitions) {
        const std::vector<int> writers = DataDependence::Walk(data_).newWritersFor(dependent);
        for (const int writer : std::set(writers.begin(), writers.end())) {
            if (among.contains(writer)) {
                links.push_back({writer, Influence::Kind::Data, dependent, data_.variablesBetween(writer, dependent)});
            }
        }
        for (const int controller : control_.controllersOf(source_[dependent])) {
            if (among.contains(controller)) {
                links.push_back({controller, Influence::Kind::Control, dependent});
            }
        }
    }
    return links;
}

std::vector<Influence> chainFrom(const std::vector<Influence>& influences, int transition) {
    // Each link leads to an earlier one.
    std::vector<Influence> chain;
    for (const Influence& link : std::views::reverse(influences)) {
        if (link.transition == transition && link.kind != Influence::Kind::Target) {
            chain.push_back(link);
            transition = link.on;
        }
    }
    return chain;
}

} // namespace pathfront::inline analysis
