#include "core/engine/step_recorder.h"

#include <utility>

namespace pathfront::inline engine {

bool StepRecorder::run(Executor& executor, const Stimulus* stimulus, std::vector<Output>& outputs) {
    outputs_ = &outputs;
    groups_ = 0;
    for (const Output& output : outputs) {
        groups_ = std::max(groups_, output.group);
    }
    return stimulus == nullptr ? executor.start(this)
                               : executor.send(stimulus->input, stimulus->arguments, this) &&
                                     executor.wasAllowed(stimulus->input, stimulus->arguments);
}

void StepRecorder::nameFirings(const Model& model, std::span<const int> fired, Step& step) {
    for (const int transition : fired) {
        if (!model.transitions[transition].hidden) {
            step.fired.push_back(model.transitions[transition].name);
        }
    }
}

void StepRecorder::nameState(const Machine& machine, const Locations& place, Step& step) {
    if (machine.model().isChart()) {
        step.state = machine.stateText(place);
    } else {
        step.state = machine.model().states[place.front()].name;
    }
}

void StepRecorder::beforeFiring(Executor& /*source*/, int /*transition*/) {
    openGroup_ = 0;
}

void StepRecorder::emitted(const Executor& source, int output) {
    const int group = source.emittedGroup();
    groups_ += std::exchange(openGroup_, group) != group && group > 0 ? 1 : 0;
    outputs_->push_back(
        {source.machine().model().outputs[output].name, source.emittedArguments(), group > 0 ? groups_ : 0});
}

} // namespace pathfront::inline engine
