#include "core/engine/trace.h"

#include "core/engine/executor.h"
#include "core/engine/stimuli.h"
#include "core/model/printer.h"

#include <utility>

namespace pathfront {
namespace {

class StepRecorder : public ExecutionObserver {
public:
    void emitted(const Executor& executor, int output) override {
        outputs_.push_back({executor.machine().model().outputs[output].name, executor.emittedArguments()});
    }

    Step finish(const Executor& executor) {
        const Model& model = executor.machine().model();
        Step step{.outputs = std::exchange(outputs_, {}), .state = model.states[executor.state()].name};
        for (const int transition : executor.fired()) {
            step.fired.push_back(model.transitions[transition].name);
        }
        return step;
    }

private:
    std::vector<Output> outputs_;
};

} // namespace

Trace traceOf(const MachineRef& machine, std::span<const Stimulus> stimuli) {
    const Model& model = machine->model();
    Executor executor(machine);
    StepRecorder recorder;
    Trace trace{.start = {.state = model.states[model.initial].name}};
    if (executor.start(&recorder)) {
        trace.start = recorder.finish(executor);
        trace.steps.reserve(stimuli.size());
        for (const Stimulus& stimulus : stimuli) {
            if (!executor.send(stimulus.input, stimulus.arguments, &recorder)) {
                break;
            }
            Step& step = trace.steps.emplace_back(recorder.finish(executor));
            step.input = model.inputs[stimulus.input].name;
            step.arguments = argumentsOf(*machine, stimulus);
        }
    }
    trace.fault = executor.fault();
    return trace;
}

std::string describe(const Fault& fault, const Model& model) {
    return std::string(describe(fault.kind)) + " in " + printName(model.transitions[fault.transition].name);
}

} // namespace pathfront
