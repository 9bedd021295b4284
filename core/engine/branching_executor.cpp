#include "core/engine/branching_executor.h"
#include "core/engine/step_recorder.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace pathfront::inline engine {

namespace {

/// Drops the moments that nothing depends on, and numbers the others as they occur, so that like ones compare equal.
void renumberMoments(TimedConfiguration& timed) {
    if (timed.zone.size() == 1) {
        timed.gaps.clear();
        return;
    }
    thread_local std::vector<int> kept;
    kept.assign(1, 0);
    const auto renumber = [&](Cell& offset, MomentGap& gap) {
        const UncertainTime simplest = timed.zone.simplest({offset, gap});
        offset = simplest.offset;
        gap = simplest.gap;
        for (int* moment : {&gap.plus, &gap.minus}) {
            if (std::ranges::find(kept, *moment) == kept.end()) {
                kept.push_back(*moment);
            }
            *moment = static_cast<int>(std::ranges::find(kept, *moment) - kept.begin());
        }
    };
    renumber(timed.clock.offset, timed.clock.gap);
    renumber(timed.horizon.offset, timed.horizon.gap);
    for (std::size_t cell = 0; cell < timed.gaps.size(); ++cell) {
        if (!timed.gaps[cell].isNone()) {
            renumber(timed.configuration.variables.cells[cell], timed.gaps[cell]);
        }
    }
    if (std::ranges::all_of(timed.gaps, &MomentGap::isNone)) {
        timed.gaps.clear();
    }
    timed.zone.keepOnly(kept);
}

/// A new moment that is not before the clock. Both the clock and the horizon count from the time 0.
UncertainTime momentIn(TimedConfiguration& timed, TimeWindow window) {
    const auto [offset, gap] = timed.clock;
    const Cell soonest = offset + timed.zone.least(gap);
    if (gap.isNone() && window.latest <= std::max(window.earliest, soonest)) {
        return {std::max(window.latest, soonest)};
    }
    const int moment = timed.zone.add(window.earliest, std::max(window.latest, soonest));
    timed.zone.limit({gap.plus, moment}, -offset);
    return {0, {moment, 0}};
}

} // namespace

Configuration TimedConfiguration::example() const {
    Configuration result = configuration;
    for (std::size_t cell = 0; cell < gaps.size(); ++cell) {
        result.variables.cells[cell] += zone.most({gaps[cell].plus, 0}) - zone.most({gaps[cell].minus, 0});
    }
    return result;
}

BranchingExecutor::BranchingExecutor(const MachineRef& machine)
    : tracer_(machine), decider_(*machine), model_(machine->model()),
      hasTimeouts_(std::ranges::any_of(model_.transitions, &Transition::fromRest)),
      hasWithin_(std::ranges::any_of(model_.timers, [](const Timer& timer) { return timer.choice >= 0; })) {}

void BranchingExecutor::noteOpenEnd(std::vector<Output> outputs, std::string trouble, Fault fault) {
    if (std::ranges::all_of(result_.openEnds, [&](const auto& other) { return outputs.size() < other.size(); })) {
        result_.trouble = std::move(trouble);
        result_.fault = fault;
    }
    result_.openEnds.push_back(std::move(outputs));
}

// The start if there is no stimulus.
void BranchingExecutor::run(StepWay&& before, const Stimulus* stimulus, MomentGap ofWait, Ways& ways) {
    Executor& executor = tracer_.executor;
    const bool mayBranch = !model_.choices.empty() || before.after.zone.size() > 1;
    executor.interpreter_.hook = mayBranch ? &decider_ : nullptr;
    while (!result_.isOpenInSilence()) {
        if (mayBranch) {
            decider_.beginRun(before.after.zone, before.after.gaps, ofWait);
        }
        if (stimulus != nullptr) {
            executor.load(before.after.configuration);
        }
        const auto earlierOutputs = std::ssize(before.step.outputs);
        const bool isSound = StepRecorder().run(executor, stimulus, before.step.outputs);
        const bool isLast = !decider_.nextRun();
        if (!isSound) {
            before.step.outputs.resize(earlierOutputs);
        }
        if (++runs_ > kMostWays) {
            noteOpenEnd({}, fmt::format("the step can go more than {} ways", kMostWays));
        } else if (executor.fault()) {
            noteOpenEnd(before.step.outputs, "model fault: " + describe(executor.fault(), model_), executor.fault());
        } else if (!isSound) {
            executor.interpreter_.hook = nullptr;
            executor.load(before.after.example());
            noteOpenEnd(before.step.outputs, tracer_.whyNotAllowed(*stimulus));
            executor.interpreter_.hook = mayBranch ? &decider_ : nullptr;
        } else {
            const auto finish = [&](StepWay& way) {
                executor.save(way.after.configuration);
                StepRecorder::nameFirings(model_, executor.fired(), way.step);
                StepRecorder::nameState(executor.machine(), way.after.configuration.place, way.step);
                way.fired.insert(way.fired.end(), executor.fired().begin(), executor.fired().end());
                if (mayBranch) {
                    way.after.gaps.assign(decider_.gapsOfVariables().begin(), decider_.gapsOfVariables().end());
                    std::swap(way.after.zone, decider_.zone);
                    way.waysTaken.merge(decider_.waysTaken);
                    renumberMoments(way.after);
                }
            };
            if (isLast) { // most steps go one way, and that needs no copy
                finish(ways.emplace_back(std::move(before)));
                return;
            }
            finish(ways.emplace_back(before));
        }
        if (isLast) {
            return;
        }
        before.step.outputs.resize(earlierOutputs);
    }
    decider_.giveUp();
}

void BranchingExecutor::waitUntil(StepWay&& way, UncertainTime moment, Ways& ways) {
    const UncertainTime from = std::exchange(way.after.clock, moment);
    const auto [offset, gap] = way.after.zone.simplest({moment.offset - from.offset, {moment.gap.plus, from.gap.plus}});
    wait_.input = model_.wait.value();
    wait_.arguments.cells.resize(model_.inputs[wait_.input].cells);
    wait_.arguments.cells.front() = offset;
    run(std::move(way), &wait_, gap, ways);
}

auto BranchingExecutor::firingsAtSomeMoment(StepWay way) -> Ways {
    TimedConfiguration& timed = way.after;
    const UncertainTime moment = momentIn(timed, {timed.clock.offset + timed.zone.least(timed.clock.gap),
                                                  timed.horizon.offset + timed.zone.most(timed.horizon.gap)});
    if (!moment.gap.isNone()) {
        timed.zone.limit({moment.gap.plus, timed.horizon.gap.plus}, timed.horizon.offset);
    }
    Ways waited;
    waitUntil(std::move(way), moment, waited);
    Ways fired;
    for (const StepWay& each : waited) {
        for (const Timer& timer : model_.timers) {
            const int cell = model_.variables[timer.variable].offset;
            const bool isExact = each.after.gaps.empty() || each.after.gaps[cell].isNone();
            if (timer.choice < 0 || (isExact && each.after.configuration.variables.cells[cell] == 0)) {
                continue;
            }
            StepWay due = each;
            due.after.configuration.variables.cells[cell] = 1;
            if (!isExact) {
                due.after.gaps[cell] = {};
            }
            due.waysTaken[timer.choice] = 1;
            Ways after;
            waitUntil(std::move(due), each.after.clock, after);
            // A moment at which the guard is false is not the system's moment.
            std::erase_if(after, [&](const StepWay& way) { return way.step.fired.size() == each.step.fired.size(); });
            std::ranges::move(after, std::back_inserter(fired));
        }
    }
    return fired;
}

auto BranchingExecutor::withEarlyFirings(Ways ways) -> Ways {
    std::vector<std::size_t> pending(ways.size());
    std::iota(pending.begin(), pending.end(), 0);
    for (std::size_t next = 0; next < pending.size() && !result_.isOpenInSilence(); ++next) {
        if (ways[pending[next]].step.outputs.size() > mostOutputs_) {
            continue;
        }
        for (StepWay& fired : firingsAtSomeMoment(ways[pending[next]])) {
            if (mostOutputs_ == kAnyOutputs) {
                fired.step.outputs.clear();
            }
            const auto known = std::ranges::find_if(ways, [&](const StepWay& way) {
                return way.after.isLike(fired.after) && way.step.outputs == fired.step.outputs;
            });
            if (known != ways.end()) {
                if (known->after.zone.join(fired.after.zone)) {
                    pending.push_back(known - ways.begin());
                }
            } else {
                pending.push_back(ways.size());
                ways.push_back(std::move(fired));
            }
        }
    }
    return ways;
}

auto BranchingExecutor::passTime(Ways ways, std::optional<TimeWindow> window, Cell length) -> Ways {
    for (StepWay& way : ways) {
        TimedConfiguration& timed = way.after;
        timed.horizon = window ? momentIn(timed, *window) : UncertainTime{timed.clock.offset + length, timed.clock.gap};
    }
    Ways after;
    for (StepWay& way : hasWithin_ ? withEarlyFirings(std::move(ways)) : std::move(ways)) {
        const UncertainTime end = std::exchange(way.after.horizon, {});
        waitUntil(std::move(way), end, after);
    }
    return after;
}

// The start if there is no stimulus. A test need not ask for the state, so outputs alone tell the ways apart.
auto BranchingExecutor::follow(std::vector<TimedConfiguration>& possible, const Stimulus* stimulus,
                               const std::vector<Output>& planned) -> StepWays {
    constexpr std::size_t kSpareOutputs = 8;
    StepWays all = stimulus != nullptr ? StepWays() : start();
    for (const TimedConfiguration& before : std::exchange(possible, {})) {
        if (stimulus != nullptr && all.ways.size() < kMostWays) {
            StepWays next = send(before, *stimulus, {}, planned.size() + kSpareOutputs);
            std::ranges::move(next.ways, std::back_inserter(all.ways));
            std::ranges::move(next.openEnds, std::back_inserter(all.openEnds));
        }
    }
    const auto isSame = [](const Output& a, const Output& b) { return a.name == b.name && a.arguments == b.arguments; };
    for (const StepWay& way : all.ways) {
        if (!std::ranges::is_permutation(way.step.outputs, planned, isSame)) {
            continue;
        }
        const auto like = std::ranges::find_if(possible, std::bind_front(&TimedConfiguration::isLike, &way.after));
        if (like != possible.end()) {
            like->zone.join(way.after.zone);
        } else {
            possible.push_back(way.after);
        }
    }
    return all;
}

StepWays BranchingExecutor::start(std::optional<TimeWindow> window) {
    result_ = {};
    runs_ = 0;
    StepWay before;
    if (window && model_.wait) {
        before.after.clock = momentIn(before.after, *window);
    }
    run(std::move(before), nullptr, {}, result_.ways);
    return std::move(result_);
}

StepWays BranchingExecutor::send(const TimedConfiguration& from, const Stimulus& stimulus,
                                 std::optional<TimeWindow> window, std::size_t mostOutputs) {
    result_ = {};
    runs_ = 0;
    mostOutputs_ = mostOutputs;
    window = model_.wait ? window : std::nullopt;
    constexpr std::size_t kUsualFirings = 8;
    Ways ways(1);
    ways.front().after = from;
    ways.front().fired.reserve(kUsualFirings);
    if (stimulus.input == model_.wait) {
        result_.ways = passTime(std::move(ways), window, stimulus.arguments.cells.front());
        return std::move(result_);
    }
    if (window || hasWithin_) {
        ways = passTime(std::move(ways), window, 0);
    }
    Stimulus& unplanned = unplanned_ = stimulus;
    for (const Field& parameter : model_.inputs[stimulus.input].parameters) {
        if (parameter.hidden) {
            unplanned.arguments.cells[parameter.offset] = 0;
        }
    }
    for (StepWay& way : ways) {
        run(std::move(way), &unplanned, {}, result_.ways);
    }
    // What falls due before the reply is written may show in it.
    if (hasWithin_ || (hasTimeouts_ && window && window->earliest < window->latest)) {
        result_.ways = passTime(std::move(result_.ways), window, 0);
    }
    return std::move(result_);
}

} // namespace pathfront::inline engine
