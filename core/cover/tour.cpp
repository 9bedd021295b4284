#include "core/cover/tour.h"

#include <algorithm>
#include <utility>

namespace pathfront {

void Terrain::measureDepths() {
    const Machine& machine = *rules->machine();
    depths.assign(machine.model().states.size(), -1);
    std::vector<int> states{machine.model().initial};
    depths[states.front()] = 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
        for (const int t : machine.leaving(states[i])) {
            if (const int target = machine.model().transitions[t].target; !closed[t] && depths[target] < 0) {
                depths[target] = depths[states[i]] + 1;
                states.push_back(target);
            }
        }
    }
}

Tour::Tour(const Terrain& terrain, const std::vector<bool>& wanted, TourStyle style, std::stop_token stop)
    : terrain_(terrain), style_(style), random_(style.seed), stop_(std::move(stop)),
      graph_(std::make_unique<MoveGraph>(terrain.rules, stop_)),
      aims_(terrain.rules->machine()->model(), terrain.closed), single_(aims_), open_(wanted) {
    const std::vector<CoverGoal>& goals = terrain.goals->goals();
    for (int goal = 0; goal < std::ssize(goals); ++goal) {
        if (open_[goal]) {
            ++openGoals_;
            std::ranges::for_each(goals[goal].aims, [&](Aim aim) { aims_.add(aim); });
        }
        if (goals[goal].givenAtStart) {
            close(goal);
        }
    }
    beginTest();
}

bool Tour::advance(std::int64_t budget) {
    return search(aims_, budget);
}

bool Tour::advanceTo(Aim aim, std::int64_t budget) {
    single_.add(aim);
    const bool found = search(single_, budget);
    single_.remove(aim);
    return found;
}

void Tour::adopt(std::span<const Stimulus> inputs) {
    beginTest();
    walk(inputs);
}

void Tour::close(int goal) {
    if (open_[goal]) {
        open_[goal] = false;
        --openGoals_;
        std::ranges::for_each(terrain_.goals->goals()[goal].aims, [&](Aim aim) { aims_.remove(aim); });
    }
}

std::vector<Inputs> Tour::faults() const {
    std::vector<Inputs> faults = pastFaults_;
    std::ranges::move(graph_->faultyInputs(), std::back_inserter(faults));
    return faults;
}

bool Tour::search(AimSet& aims, std::int64_t budget) {
    constexpr std::size_t kMostBytes = std::size_t{150} << 20U;
    // Each search of a large model may go through most of it. Haste avoids that, but gives longer tours.
    constexpr std::int64_t kWorkBeforeHaste = 3'000'000;
    constexpr std::int64_t kPatience = 2000;
    if (graph_->bytes() > kMostBytes) {
        renewGraph();
    }
    const int taken = static_cast<int>(tests_.back().size());
    PathQuery query{.from = here_,
                    .taken = taken,
                    .restartCost = style_.restartsFreely ? 0 : taken,
                    .maxLength = terrain_.maxLength,
                    .budget = budget,
                    .patience = work_ > kWorkBeforeHaste ? kPatience : budget,
                    .merit = [this](const MoveGraph::Move& move) { return meritOf(move); }};
    last_ = findPath(*graph_, aims, query, stop_);
    work_ += last_.work;
    if (!last_.path && !last_.exhausted) {
        if (!chainer_) {
            chainer_.emplace(*terrain_.rules->machine(), terrain_.closed);
        }
        last_ = chainer_->find(*graph_, aims, query, stop_);
        work_ += last_.work;
    }
    if (!last_.path && !last_.exhausted && taken > 0) {
        query.from.reset();
        last_ = findPath(*graph_, aims, query, stop_);
        work_ += last_.work;
    }
    if (!last_.path) {
        return false;
    }
    if (last_.path->restarts) {
        beginTest();
    }
    for (const MoveGraph::Move* move : last_.path->moves) {
        take(*move);
    }
    return true;
}

// Loops first and the way back last: a walk that leaves each state for the last time toward the start strands nothing.
double Tour::meritOf(const MoveGraph::Move& move) {
    const Model& model = terrain_.rules->machine()->model();
    const int to = graph_->state(move.to);
    const int from = move.fired.empty() ? to : model.transitions[move.fired.front()].source;
    const int descent = terrain_.depths[to] - terrain_.depths[from];
    int rank = 0;
    if (to == from) {
        rank = 4;
    } else if (descent >= 0) {
        rank = (descent == 0) == style_.levelFirst ? 3 : 2;
    }
    const double tie = std::min(aims_.achievedBy(move), 4) + (style_.shuffles ? random_.unit() : 0);
    return (aims_.countAt(to) > 0 ? 100 : 0) + 10 * rank + tie;
}

void Tour::beginTest() {
    if (tests_.empty() || !tests_.back().empty()) {
        tests_.emplace_back();
    }
    here_ = graph_->start()->to;
    closeGoalsOf(*graph_->start());
}

void Tour::take(const MoveGraph::Move& move) {
    tests_.back().push_back(graph_->stimulus(move));
    ++steps_;
    here_ = move.to;
    closeGoalsOf(move);
}

void Tour::closeGoalsOf(const MoveGraph::Move& move) {
    std::vector<int> met;
    terrain_.goals->collect(move.fired, move.watches, met);
    std::ranges::for_each(met, [&](int goal) { close(goal); });
}

void Tour::walk(std::span<const Stimulus> inputs) {
    for (const Stimulus& stimulus : inputs) {
        if (const MoveGraph::Move* move = graph_->follow(here_, stimulus)) {
            take(*move);
        }
    }
}

void Tour::renewGraph() {
    pastFaults_ = faults();
    pastEvaluations_ = evaluations();
    last_ = {};
    graph_ = std::make_unique<MoveGraph>(terrain_.rules, stop_);
    const Inputs present = std::exchange(tests_.back(), {});
    steps_ -= std::ssize(present);
    adopt(present);
}

} // namespace pathfront
