#include "core/explore/reach_target_set.h"
#include "core/analysis/effects.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace pathfront::inline explore {

int stateOf(const Model& model, ReachTarget reachTarget) {
    return reachTarget.kind == ReachTarget::Kind::Transition ? model.transitions[reachTarget.index].source
                                                             : model.watches[reachTarget.index].state;
}

std::vector<int> variablesReadBy(const Model& model, ReachTarget reachTarget) {
    if (reachTarget.kind == ReachTarget::Kind::Watch) {
        return variablesReadBy(model, model.watches[reachTarget.index].condition);
    }
    // The guard of one that fires together with others asks only whether it was chosen.
    const auto standIn = model.isChart()
                             ? std::ranges::find(model.transitions, reachTarget.index, &Transition::standsFor)
                             : model.transitions.end();
    const std::optional<Expr>& guard =
        (standIn != model.transitions.end() ? *standIn : model.transitions[reachTarget.index]).guard;
    return guard ? variablesReadBy(model, *guard) : std::vector<int>();
}

ReachTargetSet::ReachTargetSet(const Model& model, const std::vector<bool>& closed)
    : model_(model), arrivals_(model.states.size()), transitions_(model.transitions.size()),
      watches_(model.watches.size()), atState_(model.states.size()), next_(model.states.size()) {
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const Transition& transition = model.transitions[t];
        if (transition.source != transition.target && (closed.empty() || !closed[t])) {
            arrivals_[transition.target].push_back({t, transition.source, transition.isImmediate() ? 0 : 1});
        }
    }
}

void ReachTargetSet::add(ReachTarget reachTarget) {
    ++uses(reachTarget);
    stale_ = atState_[stateOf(model_, reachTarget)]++ == 0 || stale_;
}

void ReachTargetSet::remove(ReachTarget reachTarget) {
    --uses(reachTarget);
    stale_ = --atState_[stateOf(model_, reachTarget)] == 0 || stale_;
}

int ReachTargetSet::achievedBy(const MoveGraph::Move& move) const {
    return static_cast<int>(std::ranges::count_if(move.fired, [&](int t) { return transitions_[t] > 0; }) +
                            std::ranges::count_if(move.watches, [&](int w) { return watches_[w] > 0; }));
}

const std::vector<int>& ReachTargetSet::distances() {
    if (!std::exchange(stale_, false)) {
        return distances_;
    }
    distances_.assign(atState_.size(), kOutOfReach);
    std::deque<int> queue;
    for (int state = 0; state < std::ssize(atState_); ++state) {
        if (atState_[state] > 0) {
            distances_[state] = 0;
            queue.push_back(state);
        }
    }
    while (!queue.empty()) {
        const int state = queue.front();
        queue.pop_front();
        for (const Arrival& arrival : arrivals_[state]) {
            if (const int distance = distances_[state] + arrival.inputs; distance < distances_[arrival.source]) {
                distances_[arrival.source] = distance;
                next_[arrival.source] = arrival.transition;
                arrival.inputs == 0 ? queue.push_front(arrival.source) : queue.push_back(arrival.source);
            }
        }
    }
    return distances_;
}

std::vector<int> ReachTargetSet::wayFrom(int state) const {
    std::vector<int> way;
    while (const std::optional<int> next = nextFrom(state)) {
        way.push_back(*next);
        state = model_.transitions[way.back()].target;
    }
    return way;
}

} // namespace pathfront::inline explore
