#include "core/generate/suites/tour.h"

#include "core/analysis/budgets.h"
#include "core/explore/systems.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline generate {

void TourContext::measureDepths() {
    const Machine& machine = *rules->machine();
    depths.assign(machine.model().states.size(), -1);
    Explorer explorer(StateSystem{machine, machine.model().initial, [this](int t) { return closed[t]; }});
    for (const auto& visit : explorer.visitAll()) {
        depths[visit.node] = visit.depth;
    }
}

Tour::Tour(const TourContext& tourContext, const std::vector<bool>& wanted, TourStyle style, std::stop_token stop)
    : tourContext_(tourContext), style_(style), random_(style.seed), stop_(std::move(stop)),
      graph_(std::make_unique<MoveGraph>(tourContext.rules, stop_)),
      reachTargets_(tourContext.rules->machine()->model(), tourContext.closed), single_(reachTargets_), open_(wanted) {
    const std::vector<CoverGoal>& goals = tourContext.goals->goals();
    for (int goal = 0; goal < std::ssize(goals); ++goal) {
        if (open_[goal]) {
            ++openGoals_;
            std::ranges::for_each(goals[goal].reachTargets,
                                  [&](ReachTarget reachTarget) { reachTargets_.add(reachTarget); });
        }
        if (goals[goal].givenAtStart) {
            close(goal);
        }
    }
    beginTest();
}

bool Tour::advance(std::int64_t budget) {
    return search(reachTargets_, budget);
}

bool Tour::advanceTo(ReachTarget reachTarget, std::int64_t budget) {
    single_.add(reachTarget);
    const bool found = search(single_, budget);
    single_.remove(reachTarget);
    return found;
}

void Tour::adopt(std::span<const Stimulus> inputs) {
    beginTest();
    for (const Stimulus& stimulus : inputs) {
        if (const MoveGraph::Move* move = graph_->follow(here_, stimulus)) {
            take(*move);
        }
    }
}

void Tour::close(int goal) {
    if (open_[goal]) {
        open_[goal] = false;
        --openGoals_;
        std::ranges::for_each(tourContext_.goals->goals()[goal].reachTargets,
                              [&](ReachTarget reachTarget) { reachTargets_.remove(reachTarget); });
    }
}

std::vector<Inputs> Tour::faults() const {
    std::vector<Inputs> faults = pastFaults_;
    std::ranges::move(graph_->faultyInputs(), std::back_inserter(faults));
    return faults;
}

bool Tour::search(ReachTargetSet& reachTargets, std::int64_t budget) {
    // Each search of a large model may go through most of it. A lower PathQuery::patience avoids that, but gives longer
    // tours.
    constexpr std::int64_t kPatience = 2000;
    if (graph_->bytes() > budgets::kBytesOfTour) {
        renewGraph();
    }
    const int taken = static_cast<int>(tests_.back().size());
    PathQuery query{.from = here_,
                    .taken = taken,
                    .restartCost = style_.isOneTest ? std::nullopt : std::optional(style_.restartsFreely ? 0 : taken),
                    .maxLength = tourContext_.maxLength,
                    .budget = budget,
                    .patience = work_ > budgets::kMovesOfPatientTour ? kPatience : budget,
                    .merit = [this](const MoveGraph::Move& move) { return meritOf(move); }};
    last_ = findPath(*graph_, reachTargets, query, stop_);
    work_ += last_.work;
    if (!last_.path && !last_.exhausted) {
        if (!chainer_) {
            chainer_.emplace(*tourContext_.rules->machine(), tourContext_.closed);
        }
        last_ = chainer_->find(*graph_, reachTargets, query, stop_);
        work_ += last_.work;
    }
    if (!last_.path && !last_.exhausted && taken > 0 && !style_.isOneTest) {
        query.from.reset();
        last_ = findPath(*graph_, reachTargets, query, stop_);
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

// Loops come first and moves toward the start last, so that a state's goals are met before the tour leaves it for good.
double Tour::meritOf(const MoveGraph::Move& move) {
    const Model& model = tourContext_.rules->machine()->model();
    const int to = graph_->state(move.to);
    const int from = move.fired.empty() ? to : model.transitions[move.fired.front()].source;
    const int descent = tourContext_.depths[to] - tourContext_.depths[from];
    int rank = 0;
    if (to == from) {
        rank = 4;
    } else if (descent >= 0) {
        rank = (descent == 0) == style_.levelFirst ? 3 : 2;
    }
    const double tie = std::min(reachTargets_.achievedBy(move), 4) + (style_.shuffles ? random_.unit() : 0);
    return (reachTargets_.countAt(to) > 0 ? 100 : 0) + 10 * rank + tie;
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
    tourContext_.goals->collect(move.fired, move.watches, met);
    std::ranges::for_each(met, [&](int goal) { close(goal); });
}

void Tour::renewGraph() {
    pastFaults_ = faults();
    pastEvaluations_ = evaluations();
    last_ = {};
    graph_ = std::make_unique<MoveGraph>(tourContext_.rules, stop_);
    const Inputs present = std::exchange(tests_.back(), {});
    steps_ -= std::ssize(present);
    adopt(present);
}

} // namespace pathfront::inline generate
