#include "core/analysis/influence.h"

#include "core/analysis/dependence/control_dependence.h"
#include "core/analysis/dependence/data_dependence.h"

#include <algorithm>
#include <set>

#include <ranges>

namespace pathfront::inline analysis {
namespace {

Influence dataInfluence(const std::vector<Effects>& effects, int writer, int reader) {
    Influence link{writer, Influence::Kind::Data, reader};
    std::ranges::set_intersection(effects[writer].writes, effects[reader].reads, std::back_inserter(link.variables));
    return link;
}

} // namespace

std::vector<Influence> influencesOn(const Model& model, ControlKind kind, int target) {
    const std::vector<Effects> effects = declaredEffectsOf(model);
    const DataDependence data(model);
    DataDependence::Walk walk(data);
    ControlDependence control(model, kind);
    std::vector<Influence> links;
    std::vector<bool> affecting(effects.size());
    std::vector<int> nearestLeaving(model.states.size(), -1);
    const auto add = [&](Influence link) {
        if (!affecting[link.transition]) {
            affecting[link.transition] = true;
            control.forget(link.transition);
            links.push_back(std::move(link));
        }
    };
    add({target});
    for (std::size_t next = 0; next < links.size();) {
        const int dependent = links[next++].transition;
        for (const int writer : walk.newWritersFor(dependent)) {
            add(dataInfluence(effects, writer, dependent));
        }
        if (const int state = model.transitions[dependent].source; nearestLeaving[state] < 0) {
            nearestLeaving[state] = dependent;
            for (const int controller : control.controllersOf(state)) {
                add({controller, Influence::Kind::Control, dependent});
            }
        }
    }
    for (int transition = 0; transition < std::ssize(affecting); ++transition) {
        if (const int rival = nearestLeaving[model.transitions[transition].source];
            rival >= 0 && !affecting[transition]) {
            links.push_back({transition, Influence::Kind::Critical, rival});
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

std::vector<Influence> influencesAmong(const Model& model, ControlKind kind, const std::vector<int>& transitions) {
    const std::vector<Effects> effects = declaredEffectsOf(model);
    const DataDependence data(model);
    const ControlDependence control(model, kind);
    const std::set<int> among(transitions.begin(), transitions.end());
    std::vector<Influence> links;
    for (const int dependent : transitions) {
        const std::vector<int> writers = DataDependence::Walk(data).newWritersFor(dependent);
        for (const int writer : std::set(writers.begin(), writers.end())) {
            if (among.contains(writer)) {
                links.push_back(dataInfluence(effects, writer, dependent));
            }
        }
        for (const int controller : control.controllersOf(model.transitions[dependent].source)) {
            if (among.contains(controller)) {
                links.push_back({controller, Influence::Kind::Control, dependent});
            }
        }
    }
    return links;
}

} // namespace pathfront::inline analysis
