#include "core/explore/chaining.h"

#include "core/analysis/budgets.h"
#include "core/analysis/effects.h"

#include <algorithm>
#include <map>

namespace pathfront::inline explore {

ChainingSearch::ChainingSearch(const Machine& machine, const std::vector<bool>& closed)
    : machine_(machine), writers_(machine.model().variables.size()), subgoal_(machine.model(), closed) {
    const std::vector<Effects> effects = effectsOf(machine.model());
    for (int t = 0; t < std::ssize(effects); ++t) {
        for (const int variable : effects[t].writes) {
            if (closed.empty() || !closed[t]) {
                writers_[variable].push_back(t);
            }
        }
    }
}

PathResult ChainingSearch::find(MoveGraph& graph, ReachTargetSet& reachTargets, const PathQuery& query,
                                const std::stop_token& stop) {
    constexpr int kMostAttempts = 12; // at one obstacle
    constexpr int kApproaches = 3;
    PathResult result;
    Path path{.restarts = !query.from};
    PathQuery leg{.from = query.from.value_or(graph.start()->to),
                  .taken = query.from ? query.taken : 0,
                  .restartCost = std::nullopt,
                  .maxLength = query.maxLength,
                  .budget = budgets::kMovesOfChainingLeg};
    std::vector<std::vector<int>> subgoals; // the last is the next to run
    std::map<ReachTarget, int> attempts;
    while (result.work < query.budget && !stop.stop_requested()) {
        const std::vector<int> subgoal = subgoals.empty() ? std::vector<int>() : subgoals.back();
        ReachTargetSet& next = subgoal.empty() ? reachTargets : subgoal_;
        std::ranges::for_each(subgoal, [&](int t) { subgoal_.add({ReachTarget::Kind::Transition, t}); });
        const PathResult found = findPath(graph, next, leg, stop);
        result.work += found.work;
        const Path gained = found.path.value_or(found.approaches.empty() ? Path() : found.approaches.front());
        const MoveGraph::NodeId end = gained.moves.empty() ? *leg.from : gained.moves.back()->to;
        const std::optional<ReachTarget> obstacle = found.path ? std::nullopt : obstacleAt(graph.state(end), next);
        std::ranges::for_each(subgoal, [&](int t) { subgoal_.remove({ReachTarget::Kind::Transition, t}); });
        for (const MoveGraph::Move* move : gained.moves) {
            path.moves.push_back(move);
            if (reachTargets.achievedBy(*move) > 0) {
                result.path = std::move(path);
                return result;
            }
        }
        leg.from = end;
        leg.taken += static_cast<int>(gained.moves.size());
        if (found.path) {
            subgoals.pop_back();
            continue;
        }
        const int attempt = obstacle ? attempts[*obstacle]++ : kMostAttempts;
        if (obstacle && attempt > 0 && subgoals.empty() && std::ssize(result.approaches) < kApproaches) {
            result.approaches.push_back(path);
        }
        const std::vector<int> writers = attempt < kMostAttempts ? writersFor(*obstacle) : std::vector<int>();
        if (writers.empty()) {
            break;
        }
        // The nearest writer may undo something else that is needed, so later attempts take each in turn.
        subgoals.push_back(attempt == 0 ? writers : std::vector{writers[attempt % writers.size()]});
    }
    return result;
}

std::optional<ReachTarget> ChainingSearch::obstacleAt(int state, const ReachTargetSet& reachTargets) const {
    if (const std::vector<int> way = reachTargets.wayFrom(state); !way.empty()) {
        return ReachTarget{ReachTarget::Kind::Transition, way.front()};
    }
    for (const ReachTarget::Kind kind : {ReachTarget::Kind::Transition, ReachTarget::Kind::Watch}) {
        for (const int index :
             kind == ReachTarget::Kind::Transition ? machine_.leaving(state) : machine_.watchesAt(state)) {
            if (reachTargets.contains({kind, index})) {
                return ReachTarget{kind, index};
            }
        }
    }
    return std::nullopt;
}

std::vector<int> ChainingSearch::writersFor(ReachTarget obstacle) const {
    std::vector<int> writers;
    for (const int variable : variablesReadBy(machine_.model(), obstacle)) {
        std::ranges::copy(writers_[variable], std::back_inserter(writers));
    }
    return writers;
}

} // namespace pathfront::inline explore
