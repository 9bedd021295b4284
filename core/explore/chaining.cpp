#include "core/explore/chaining.h"

#include "core/analysis/effects.h"

#include <algorithm>
#include <map>

namespace pathfront {

Chainer::Chainer(const Machine& machine, const std::vector<bool>& closed)
    : machine_(machine), writers_(machine.model().variables.size()), errand_(machine.model(), closed) {
    const std::vector<Effects> effects = effectsOf(machine.model());
    for (int t = 0; t < std::ssize(effects); ++t) {
        for (const int variable : effects[t].writes) {
            if (closed.empty() || !closed[t]) {
                writers_[variable].push_back(t);
            }
        }
    }
}

PathResult Chainer::find(MoveGraph& graph, AimSet& aims, const PathQuery& query, const std::stop_token& stop) {
    constexpr std::int64_t kBriefSearch = 400;
    constexpr int kMostAttempts = 12; // at one obstacle
    constexpr int kApproaches = 3;
    PathResult result;
    Path path{.restarts = !query.from};
    PathQuery leg{.from = query.from.value_or(graph.start()->to),
                  .taken = query.from ? query.taken : 0,
                  .restartCost = std::nullopt,
                  .maxLength = query.maxLength,
                  .budget = kBriefSearch};
    std::vector<std::vector<int>> errands; // the last is the next to run
    std::map<Aim, int> attempts;
    while (result.work < query.budget && !stop.stop_requested()) {
        const std::vector<int> errand = errands.empty() ? std::vector<int>() : errands.back();
        AimSet& next = errand.empty() ? aims : errand_;
        std::ranges::for_each(errand, [&](int t) { errand_.add({Aim::Kind::Transition, t}); });
        const PathResult found = findPath(graph, next, leg, stop);
        result.work += found.work;
        const Path gained = found.path.value_or(found.approaches.empty() ? Path() : found.approaches.front());
        const MoveGraph::NodeId end = gained.moves.empty() ? *leg.from : gained.moves.back()->to;
        const std::optional<Aim> obstacle = found.path ? std::nullopt : obstacleAt(graph.state(end), next);
        std::ranges::for_each(errand, [&](int t) { errand_.remove({Aim::Kind::Transition, t}); });
        for (const MoveGraph::Move* move : gained.moves) {
            path.moves.push_back(move);
            if (aims.achievedBy(*move) > 0) {
                result.path = std::move(path);
                return result;
            }
        }
        leg.from = end;
        leg.taken += static_cast<int>(gained.moves.size());
        if (found.path) {
            errands.pop_back();
            continue;
        }
        const int attempt = obstacle ? attempts[*obstacle]++ : kMostAttempts;
        if (obstacle && attempt > 0 && errands.empty() && std::ssize(result.approaches) < kApproaches) {
            result.approaches.push_back(path);
        }
        const std::vector<int> writers = attempt < kMostAttempts ? writersFor(*obstacle) : std::vector<int>();
        if (writers.empty()) {
            break;
        }
        // The nearest writer may undo something else that is needed, so later attempts take each in turn.
        errands.push_back(attempt == 0 ? writers : std::vector{writers[attempt % writers.size()]});
    }
    return result;
}

std::optional<Aim> Chainer::obstacleAt(int state, const AimSet& aims) const {
    if (const std::vector<int> way = aims.wayFrom(state); !way.empty()) {
        return Aim{Aim::Kind::Transition, way.front()};
    }
    for (const Aim::Kind kind : {Aim::Kind::Transition, Aim::Kind::Watch}) {
        for (const int index : kind == Aim::Kind::Transition ? machine_.leaving(state) : machine_.watchesAt(state)) {
            if (aims.contains({kind, index})) {
                return Aim{kind, index};
            }
        }
    }
    return std::nullopt;
}

std::vector<int> Chainer::writersFor(Aim obstacle) const {
    const Model& model = machine_.model();
    const Transition guardAlone{.guard = obstacle.kind == Aim::Kind::Transition
                                             ? model.transitions[obstacle.index].guard
                                             : model.watches[obstacle.index].condition};
    std::vector<int> writers;
    for (const int variable : effectsOf(model, guardAlone).reads) {
        std::ranges::copy(writers_[variable], std::back_inserter(writers));
    }
    return writers;
}

} // namespace pathfront
