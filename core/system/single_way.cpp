#include "core/system/single_way.h"

namespace pathfront::inline system {

SingleWayExecutor::SingleWayExecutor(const MachineRef& machine)
    : executor_(machine), model_(machine->model()), wait_{model_.wait.value_or(kNoInput), {{0}}} {}

bool SingleWayExecutor::run(const Stimulus& stimulus, StepWay& way) {
    if (!recorder_.run(executor_, &stimulus, way.step.outputs)) {
        return false;
    }
    for (const int transition : executor_.fired()) {
        way.fired.push_back(transition);
    }
    return true;
}

bool SingleWayExecutor::send(const TimedConfiguration& from, const Stimulus& stimulus, std::optional<TimeWindow> window,
                             StepDetail detail, StepWay& way) {
    const auto meetsChoice = [this](int input) {
        return input != kNoInput && !model_.inputs[input].parameters.empty() &&
               model_.inputs[input].parameters.back().hidden;
    };
    window = model_.wait ? window : std::nullopt;
    if (from.zone.size() > 1 || (window && window->earliest < window->latest) || meetsChoice(stimulus.input) ||
        meetsChoice(model_.wait.value_or(kNoInput))) {
        return false;
    }

    way.step.outputs.clear();
    way.step.fired.clear();
    way.step.state.clear();
    way.fired.clear();
    way.waysTaken.clear();

    executor_.load(from.configuration);
    const bool isWait = stimulus.input == model_.wait;
    Cell& length = wait_.arguments.cells.front();
    length = window   ? std::max<Cell>(window->latest - from.clock.offset, 0)
             : isWait ? stimulus.arguments.cells.front()
                      : 0;
    if (((window || isWait) && !run(wait_, way)) || (!isWait && stimulus.input != kNoInput && !run(stimulus, way))) {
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

    if (detail != StepDetail::Outputs) {
        StepRecorder::nameState(executor_.machine(), after.configuration.place, way.step);
    }
    if (detail == StepDetail::All) {
        StepRecorder::nameFirings(model_, way.fired, way.step);
    }
    return true;
}

} // namespace pathfront::inline system
