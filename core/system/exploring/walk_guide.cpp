#include "core/system/exploring/walk_guide.h"

#include "core/generate/suites/first_token.h"
#include "core/model/limits.h"

#include <cmath>

namespace pathfront::inline system {
namespace {

constexpr std::int64_t kStepsWithoutNews = 6; ///< before a route is sought
constexpr std::int64_t kFirstRouteBudget = 20'000;
constexpr std::int64_t kLargestRouteBudget = 320'000;
constexpr int kMostRoutesToOne = 4;
constexpr std::size_t kLongestWalk = 5000;

} // namespace

WalkGuide::WalkGuide(const MachineRef& machine, std::uint64_t seed, std::optional<Cell> longestSleep,
                     const std::stop_token& stop)
    : machine_(machine), stop_(stop), sleeps_(longestSleep.has_value()), random_(seed),
      rules_(std::make_shared<MoveRules>(machine)),
      lookahead_(rules_, longestSleep.value_or(limits::kLongestTime), random_),
      routes_(rules_, longestSleep.value_or(limits::kLongestTime), stop),
      timesFired_(machine->model().declaredTransitions()), timesSought_(timesFired_.size()),
      closed_(machine->model().transitions.size()), seeksAt_(kStepsWithoutNews), routeBudget_(kFirstRouteBudget) {
    for (std::size_t t = 0; t < timesFired_.size(); ++t) {
        const double weight = machine->model().written().transitions[t].weight;
        closed_[t] = weight == 0;
        hasWeights_ = hasWeights_ || weight != 1;
    }
}

// The first walks have most to gain from steering, so the other styles come in later.
WalkStyle WalkGuide::drawStyle() {
    constexpr double kStepsOfSteering = 500;
    constexpr double kShortest = 6;
    constexpr double kMedium = 40;
    constexpr double kLongest = 1500;
    constexpr double kLeastDaring = 0.2;
    const auto between = [this](double low, double high) { return low * std::pow(high / low, random_.unit()); };
    const auto steps = static_cast<double>(steps_);
    const double variety = steps / (steps + kStepsOfSteering);
    const bool isShort = random_.chance(0.6 * variety);
    const bool isLong = random_.chance(0.2 * variety);
    WalkStyle style{.length = static_cast<int>(isShort  ? between(kShortest, kMedium)
                                               : isLong ? between(kMedium, std::clamp(steps, kMedium, kLongest))
                                                        : between(kMedium, 3 * kMedium)),
                    .isNarrow = random_.chance(0.4 * variety),
                    .isBlind = random_.chance(0.15 * variety),
                    .daring = std::lerp(kLeastDaring, 1.0, std::pow(random_.unit(), 3))};
    if (sleeps_) {
        constexpr double kImpatient = 1;
        constexpr double kPatient = 200;
        style.msPerStep = between(kImpatient, kPatient);
    }
    return style;
}

void WalkGuide::beginWalk(std::span<const int> fired, bool needsAToken) {
    constexpr int kMostWaysToAToken = 3;
    const WalkStyle style = drawStyle();
    lookahead_.beginWalk(style);
    walk_.clear();
    length_ = style.length;
    idleSteps_ = 0;
    countFired(fired);
    if (!std::exchange(routeRestarts_, false)) {
        route_.clear();
    }
    if (needsAToken && tokensSought_++ < kMostWaysToAToken) {
        route_.clear();
        for (Stimulus& stimulus : wayToAToken(machine_, stop_).value_or(Inputs())) {
            route_.push_back({std::move(stimulus)});
        }
    } else if (route_.empty() && !hasWeights_ && routes_.work() < steps_ && random_.chance(0.25)) {
        seekRareTransition();
    }
}

void WalkGuide::follow(Route route) {
    routeRestarts_ = route.restarts && !walk_.empty();
    route_.assign(std::move_iterator(route.legs.begin()), std::move_iterator(route.legs.end()));
}

void WalkGuide::seekNewTransition() {
    std::vector<int> wanted;
    for (int t = 0; t < std::ssize(timesFired_); ++t) {
        if (timesFired_[t] == 0 && !closed_[t] && timesSought_[t] < kMostRoutesToOne) {
            wanted.push_back(t);
        }
    }
    std::optional<Route> route = wanted.empty() ? std::nullopt : routes_.find(walk_, wanted, closed_, routeBudget_);
    if (!route) {
        constexpr std::int64_t kLeastPause = 50;
        ++searchesFailed_;
        seeksAt_ = 2 * steps_ + kLeastPause;
        routeBudget_ = std::clamp(steps_, routeBudget_, kLargestRouteBudget);
        return;
    }
    for (const int transition : route->legs.back().fired) {
        if (transition < std::ssize(timesSought_)) {
            ++timesSought_[transition];
        }
    }
    searchesFailed_ = 0;
    seeksAt_ = steps_ + std::ssize(route->legs) + kStepsWithoutNews;
    follow(std::move(*route));
}

void WalkGuide::seekRareTransition() {
    constexpr int kDraws = 8;
    std::optional<int> rarest;
    for (int draw = 0; draw < kDraws && !timesFired_.empty(); ++draw) {
        const int t = random_.below(static_cast<int>(timesFired_.size()));
        rarest = timesFired_[t] > 0 && (!rarest || timesFired_[t] < timesFired_[*rarest]) ? t : rarest;
    }
    if (std::optional<Route> route = rarest ? routes_.find({}, {&*rarest, 1}, closed_, routeBudget_) : std::nullopt) {
        length_ += route->legs.size();
        follow(std::move(*route));
    }
}

std::optional<Stimulus> WalkGuide::nextOfRoute() {
    if (route_.empty() || !lookahead_.wouldFire(route_.front().stimulus, route_.front().fired)) {
        route_.clear();
        return std::nullopt;
    }
    Stimulus stimulus = std::move(route_.front().stimulus);
    route_.pop_front();
    return stimulus;
}

std::optional<Stimulus> WalkGuide::next(const Configuration& configuration) {
    constexpr int kMostIdleSteps = 3;
    if (route_.empty() && (walk_.size() >= length_ || idleSteps_ >= kMostIdleSteps)) {
        return std::nullopt;
    }
    if (route_.empty() && steps_ >= seeksAt_) {
        seekNewTransition();
    }
    if (routeRestarts_) {
        return std::nullopt;
    }
    lookahead_.moveTo(configuration);
    std::optional<Stimulus> stimulus = nextOfRoute();
    if (!stimulus) {
        stimulus = lookahead_.choose();
    }
    collectFaults();
    return stimulus;
}

void WalkGuide::collectFaults() {
    for (const Inputs& rest : lookahead_.takeFaults()) {
        std::ranges::copy(rest, std::back_inserter(faults_.emplace_back(walk_)));
    }
}

// A walk that fires something new goes on for long enough to show what that did.
void WalkGuide::countFired(std::span<const int> fired) {
    constexpr std::size_t kStepsAfterNews = 20;
    for (const int transition : fired) {
        if (transition < std::ssize(timesFired_) && timesFired_[transition]++ == 0) {
            closed_[transition] = machine_->model().written().transitions[transition].weight == 0;
            length_ = std::max(length_, std::min(walk_.size() + kStepsAfterNews, kLongestWalk));
            seeksAt_ = steps_ + (kStepsWithoutNews << std::min(searchesFailed_, 20));
        }
    }
}

void WalkGuide::giveUp(const Stimulus& planned) {
    route_.clear();
    lookahead_.giveUp(planned);
}

void WalkGuide::notePassed(const Stimulus& stimulus, std::span<const int> fired) {
    lookahead_.notePassed(stimulus);
    collectFaults();
    walk_.push_back(stimulus);
    ++steps_;
    countFired(fired);
    idleSteps_ = lookahead_.seesAWayOn() ? 0 : idleSteps_ + 1;
}

void WalkGuide::noteFailed(const Stimulus& stimulus, std::span<const int> fired) {
    lookahead_.noteFailed(stimulus);
    ++steps_;
    for (const int transition : fired) {
        if (transition < std::ssize(timesFired_) && timesFired_[transition] == 0) {
            closed_[transition] = true;
        }
    }
}

} // namespace pathfront::inline system
