#include "core/analysis/dependence/dependence.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace pathfront::inline analysis {
Dependence::Dependence(const Model& model, ControlKind kind)
    : nodes_(model.written().states.size()), skeleton_(controlSkeletonOf(model.written())), control_(skeleton_, kind),
      data_(model) {
    const Model& written = model.written();
    for (const State& state : written.states) {
        end_.push_back(model.isChart() ? state.end : static_cast<int>(end_.size()) + 1);
    }
    for (const Transition& transition : written.transitions) {
        source_.push_back(transition.source);
        if (std::vector<int>& nodes = nodes_[transition.source]; nodes.empty()) {
            nodes = nodesOf(written, transition.source);
        }
    }
    if (model.isChart()) {
        chart_.emplace(model);
    }
}

std::vector<int> Dependence::controllingEdges(const ControlDependence& control, int state) const {
    std::vector<int> edges;
    for (const int node : nodes_[state]) {
        std::ranges::copy_if(control.controllersOf(node), std::back_inserter(edges), [&](int edge) {
            const int from = skeleton_.edges[edge].source;
            return from <= state || from >= end_[state];
        });
    }
    return edges;
}

std::vector<int> Dependence::directlyBefore(int dependent, Influence::Kind kind) const {
    std::vector<int> found;
    if (kind == Influence::Kind::Data) {
        found = DataDependence::Walk(data_).newWritersFor(dependent);
        std::ranges::copy(chart_ ? chart_->writersBeside(dependent) : std::vector<int>(), std::back_inserter(found));
    } else if (kind == Influence::Kind::Control) {
        for (const int edge : controllingEdges(control_, source_[dependent])) {
            found.push_back(skeleton_.edges[edge].transition);
        }
    } else if (chart_) {
        found = chart_->signallersOf(dependent);
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

std::vector<DependenceEdge> Dependence::edgesOf(std::initializer_list<Influence::Kind> kinds) const {
    std::vector<DependenceEdge> edges;
    for (int b = 0; b < std::ssize(source_); ++b) {
        for (const Influence::Kind kind : kinds) {
            std::ranges::for_each(directlyBefore(b, kind), [&](int a) { edges.emplace_back(a, b); });
        }
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

std::vector<DependenceEdge> Dependence::controlEdges() const {
    return edgesOf({Influence::Kind::Control, Influence::Kind::Signal});
}

std::vector<DependenceEdge> Dependence::dataEdges() const {
    return edgesOf({Influence::Kind::Data});
}

std::vector<Influence> Dependence::closureOf(const std::vector<int>& targets) const {
    ControlDependence control = control_;
    DataDependence::Walk data(data_);
    std::vector<Influence> links;
    std::vector<bool> affecting(source_.size());
    std::vector<int> nearestLeaving(end_.size(), -1);
    const auto add = [&](const std::vector<int>& transitions, Influence::Kind kind, int on) {
        for (const int transition : transitions) {
            if (!affecting[transition]) {
                affecting[transition] = true;

                links.push_back({transition, kind, on});
            }
        }
    };
    add(targets, Influence::Kind::Target, -1);
    for (std::size_t next = 0; next < links.size();) {
        const int dependent = links[next++].transition;
        add(data.newWritersFor(dependent), Influence::Kind::Data, dependent);
        if (chart_) {
            add(chart_->writersBeside(dependent), Influence::Kind::Data, dependent);
            add(chart_->signallersOf(dependent), Influence::Kind::Signal, dependent);
        }
        if (const int state = source_[dependent]; nearestLeaving[state] < 0) {
            nearestLeaving[state] = dependent;
            for (const int edge : controllingEdges(control, state)) {
                control.forget(edge);
                add({skeleton_.edges[edge].transition}, Influence::Kind::Control, dependent);
            }
        }
    }
    for (int transition = 0; transition < std::ssize(source_); ++transition) {
        const auto inside = std::span(nearestLeaving).first(end_[source_[transition]]).subspan(source_[transition]);
        if (const auto rival = std::ranges::find_if(inside, [](int t) { return t >= 0; });
            rival != inside.end() && !affecting[transition]) {
            links.push_back({transition, Influence::Kind::Critical, *rival});
        }
    }
    return links;
}

TargetSets Dependence::setsOf(const std::vector<int>& targets) const {
    TargetSets sets;
    for (const Influence& link : closureOf(targets)) {
        (link.kind == Influence::Kind::Critical ? sets.critical : sets.affecting).push_back(link.transition);
    }
    std::ranges::sort(sets.affecting);
    return sets;
}

std::vector<Influence> Dependence::influencesOn(int target) const {
    std::vector<Influence> links = closureOf({target});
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
        for (const Influence::Kind kind : {Influence::Kind::Data, Influence::Kind::Control, Influence::Kind::Signal}) {
            for (const int other : directlyBefore(dependent, kind)) {
                if (among.contains(other)) {
                    links.push_back({other, kind, dependent,
                                     kind == Influence::Kind::Data ? data_.variablesBetween(other, dependent)
                                                                   : std::vector<int>()});
                }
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
