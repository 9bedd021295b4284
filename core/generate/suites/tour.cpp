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
      reachTargets_(tourContext.rules->machine()->model(), tourContext.closed), single_(reachTargets_), open_(wanted),
      isSought_(wanted) {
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
    constexpr std::int64_t kWorkBeforeSettingAside = 100'000;
    constexpr std::size_t kManyGoals = 1000;
    constexpr int kCellsOfMove = 64;
    if (graph_->bytes() > bytesAtRenewal_ + budgets::kBytesOfTour) {
        renewGraph();
    }
    const Machine& machine = *tourContext_.rules->machine();
    if (work_ * (machine.model().variableCells / kCellsOfMove + 1) > budgets::kMovesOfPatientTour &&
        machine.leaving(graph_->state(here_)).size() > kManyWatches && advanceInOrder()) {
        return true;
    }
    if (open_.size() > kManyGoals && !machine.model().watches.empty() && !style_.isOneTest &&
        work_ > kWorkBeforeSettingAside && advanceInHaste()) {
        return true;
    }
    const bool isFound = search(reachTargets_, budget);
    last_.exhausted = last_.exhausted && !hasSetAside();
    return isFound;
}

bool Tour::advanceInHaste() {
    while (!find(reachTargets_, queryFor(budgets::kMovesOfHastyLeg))) {
        const std::optional<int> state = stateToRestartIn(last_.misses);
        if (!state) {
            return false;
        }
        Inputs inputs = graph_->route(*graph_->nearestIn(*state));
        PathQuery query = queryFor(budgets::kMovesOfHastyLeg);
        query.from = graph_->nearestIn(*state);
        query.taken = static_cast<int>(inputs.size());
        query.restartCost.reset();
        if (find(reachTargets_, query)) {
            std::ranges::move(graph_->stimuli(last_.path->moves), std::back_inserter(inputs));
            const int before = openGoals_;
            adopt(inputs);
            return openGoals_ < before;
        }
        if (!setAside(*state)) {
            return false;
        }
    }
    return followLast();
}

// Where a search has missed most often, or else the nearest to a goal of the states that it knows a way to.
std::optional<int> Tour::stateToRestartIn(const std::map<int, int>& misses) {
    if (!misses.empty()) {
        return std::ranges::max_element(misses, {}, [](const auto& entry) { return entry.second; })->first;
    }
    const std::vector<int>& distances = reachTargets_.distances();
    std::optional<int> best;
    for (int state = 0; state < std::ssize(distances); ++state) {
        if (graph_->nearestIn(state) && distances[state] < (best ? distances[*best] : ReachTargetSet::kOutOfReach)) {
            best = state;
        }
    }
    return best;
}

bool Tour::advanceInOrder() {
    constexpr std::size_t kMostWriters = 16;
    for (; nextInOrder_ < std::ssize(open_) && triesInOrder_ > 0 && !stop_.stop_requested(); ++nextInOrder_) {
        const std::vector<ReachTarget>& reachTargets = tourContext_.goals->goals()[nextInOrder_].reachTargets;
        if (!isSought_[nextInOrder_] || reachTargets.empty()) {
            continue;
        }
        std::vector focus{reachTargets.front()};
        for (const int writer : chainer().writersFor(focus.front())) {
            focus.push_back({ReachTarget::Kind::Transition, writer});
        }
        PathQuery query = queryFor(budgets::kMovesOfChainingLeg);
        query.focus = focus;
        single_.add(focus.front());
        const bool isFound = focus.size() <= kMostWriters && find(single_, query);
        single_.remove(focus.front());
        triesInOrder_ += isFound ? 1 : -1;
        if (isFound) {
            return followLast();
        }
    }
    return false;
}

bool Tour::setAside(int state) {
    std::vector<int> goals;
    tourContext_.goals->collect({}, tourContext_.rules->machine()->watchesAt(state), goals);
    std::erase_if(goals, [&](int goal) { return !isSought_[goal]; });
    std::ranges::for_each(goals, [&](int goal) { stopSeeking(goal); });
    approaches_[state] = graph_->route(*graph_->nearestIn(state));
    return !goals.empty();
}

std::optional<Inputs> Tour::approachTo(int state) const {
    if (approaches_.contains(state)) {
        return approaches_.at(state);
    }
    const std::optional<MoveGraph::NodeId> node = hasSetAside() ? graph_->nearestIn(state) : std::nullopt;
    return node ? std::optional(graph_->route(*node)) : std::nullopt;
}

bool Tour::advanceTo(ReachTarget reachTarget, std::int64_t budget) {
    single_.add(reachTarget);
    const bool found = search(single_, budget);
    single_.remove(reachTarget);
    return found;
}

void Tour::adopt(std::span<const Stimulus> inputs) {
    beginTest();
    // The last input may leave a state in which more can be met, as long as that changes nothing.
    const std::span lead = inputs.first(inputs.empty() ? 0 : inputs.size() - 1);
    send(lead);
    meetGoalsAtHand(true);
    send(inputs.subspan(lead.size()));
    meetGoalsAtHand(false);
}

void Tour::send(std::span<const Stimulus> inputs) {
    for (const Stimulus& stimulus : inputs) {
        if (const MoveGraph::Move* move = graph_->follow(here_, stimulus)) {
            take(*move);
        }
    }
}

void Tour::meetGoalsAtHand(bool mustStay) {
    while (hasSetAside() && std::ssize(tests_.back()) + 1 < tourContext_.maxLength) {
        const MoveGraph::Move* best = nullptr;
        for (const MoveGraph::Move& move : graph_->moves(here_)) {
            std::vector<int> met;
            tourContext_.goals->collect(move.fired, move.watches, met);
            if ((!mustStay || move.to == here_) && std::ranges::any_of(met, [&](int goal) { return isOpen(goal); }) &&
                (best == nullptr || meritOf(move) > meritOf(*best))) {
                best = &move;
            }
        }
        if (best == nullptr) {
            return;
        }
        take(*best);
    }
}

void Tour::close(int goal) {
    if (open_[goal]) {
        open_[goal] = false;
        --openGoals_;
        stopSeeking(goal);
    }
}

void Tour::stopSeeking(int goal) {
    if (isSought_[goal]) {
        isSought_[goal] = false;
        std::ranges::for_each(tourContext_.goals->goals()[goal].reachTargets,
                              [&](ReachTarget reachTarget) { reachTargets_.remove(reachTarget); });
    }
}

std::vector<Inputs> Tour::faults() const {
    std::vector<Inputs> faults = pastFaults_;
    std::ranges::move(graph_->faultyInputs(), std::back_inserter(faults));
    return faults;
}

PathQuery Tour::queryFor(std::int64_t budget) {
    // Each search of a large model may go through most of it. A lower PathQuery::patience avoids that, but gives longer
    // tours.
    constexpr std::int64_t kPatience = 2000;
    const int taken = static_cast<int>(tests_.back().size());
    return {.from = here_,
            .taken = taken,
            .restartCost = style_.isOneTest ? std::nullopt : std::optional(style_.restartsFreely ? 0 : taken),
            .maxLength = tourContext_.maxLength,
            .budget = budget,
            .patience = work_ > budgets::kMovesOfPatientTour || hasSetAside() ? kPatience : budget,
            .merit = [this](const MoveGraph::Move& move) { return meritOf(move); }};
}

bool Tour::find(ReachTargetSet& reachTargets, const PathQuery& query) {
    last_ = findPath(*graph_, reachTargets, query, stop_);
    work_ += last_.work;
    return last_.path.has_value();
}

ChainingSearch& Tour::chainer() {
    return chainer_ ? *chainer_ : chainer_.emplace(*tourContext_.rules->machine(), tourContext_.closed);
}

bool Tour::search(ReachTargetSet& reachTargets, std::int64_t budget) {
    if (graph_->bytes() > bytesAtRenewal_ + budgets::kBytesOfTour) {
        renewGraph();
    }
    PathQuery query = queryFor(budget);
    if (!find(reachTargets, query) && !last_.exhausted) {
        last_ = chainer().find(*graph_, reachTargets, query, stop_);
        work_ += last_.work;
    }
    if (!last_.path && !last_.exhausted && query.taken > 0 && !style_.isOneTest) {
        query.from.reset();
        find(reachTargets, query);
    }
    return followLast();
}

bool Tour::followLast() {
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
    beginTest();
    send(present);
    bytesAtRenewal_ = graph_->bytes();
}

} // namespace pathfront::inline generate
