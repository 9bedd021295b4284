#include "core/system/single_way.h"

namespace pathfront::inline system {

SingleWayExecutor::SingleWayExecutor(const MachineRef& machine)
    : executor_(machine), model_(machine->model()), wait_{{0}} {}

bool SingleWayExecutor::run(int input, const Cells& arguments) {
    if (!executor_.send(input, arguments, this) || !executor_.wasAllowed(input, arguments)) {
        return false;
    }
    for (const int transition : executor_.fired()) {
        way_->fired.push_back(transition);
    }
    return true;
}

bool SingleWayExecutor::send(const TimedConfiguration& from, const Stimulus& stimulus, std::optional<TimeWindow> window,
                             StepDetail detail, StepWay& way) {
    const auto meetsChoice = [this](int input) {
        return input != kNoInput && !model_.inputs[input].parameters.empty() && model_.inputs[input].parameters.back().hidden;
    };
    window = model_.wait ? window : std::nullopt;
    if (from.zone.size() > 1 || (window && window->earliest < window->latest) || meetsChoice(stimulus.input) ||
        meetsChoice(model_.wait.value_or(kNoInput))) {
        return false;
    }
    way_ = &way;
    way.step.outputs.clear();
    way.step.fired.clear();
    way.step.state.clear();
    way.fired.clear();
    way.waysTaken.clear();
    groups_ = 0;

    executor_.load(from.configuration);
    const bool isWait = stimulus.input == model_.wait;
    Cell& length = wait_.cells.front();
    length = window ? std::max<Cell>(window->latest - from.clock.offset, 0) : isWait ? stimulus.arguments.cells.front() : 0;
    if (((window || isWait) && !run(*model_.wait, wait_)) ||
        (!isWait && stimulus.input != kNoInput && !run(stimulus.input, stimulus.arguments))) {
        return false;
    }
    TimedConfiguration& after = way.after;
    executor_.save(after.configuration);
    after.gaps.clear();
    after.clock = {from.clock.offset + length};
    after.horizon = {};
    if (after.zone.size() > 1) {
        after.zone = {};
    }

    if (detail != StepDetail::Outputs && model_.isChart()) {
        way.step.state = executor_.machine().stateText(after.configuration.place);
    } else if (detail != StepDetail::Outputs) {
        way.step.state = model_.states[executor_.state()].name;
    }
    for (const int transition : detail == StepDetail::All ? std::span(way.fired) : std::span<int>()) {
        if (!model_.transitions[transition].hidden) {
            way.step.fired.push_back(model_.transitions[transition].name);
        }
    }
    return true;
}

void SingleWayExecutor::beforeFiring(Executor& /*source*/, int /*transition*/) {
    openGroup_ = 0;
}

void SingleWayExecutor::emitted(const Executor& source, int output) {
    const int group = source.emittedGroup();
    groups_ += std::exchange(openGroup_, group) != group && group > 0 ? 1 : 0;
    way_->step.outputs.push_back({model_.outputs[output].name, source.emittedArguments(), group > 0 ? groups_ : 0});
}

} // namespace pathfront::inline system
