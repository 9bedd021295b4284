#include "core/engine/tracer.h"

#include "core/engine/step_recorder.h"
#include "core/engine/stimuli.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"

namespace pathfront::inline engine {

Step Tracer::start() {
    const Model& model = executor.machine().model();
    return record(nullptr).value_or(Step{.state = model.states[model.written().initial].name});
}

std::optional<Step> Tracer::send(const Stimulus& stimulus) {
    Stimulus sent = stimulus;
    dropIdleChoices(sent);
    executor.forgetUnissued(sent.input, sent.arguments.cells.data());
    std::optional<Step> step = record(&stimulus);
    if (step) {
        step->input = executor.machine().model().inputs[stimulus.input].name;
        step->arguments = argumentsOf(executor.machine(), sent);
        step->choices = choicesOf(executor.machine(), sent);
    }
    return step;
}

// A search gives values to choices that the step never meets, and a test should not show those.
void Tracer::dropIdleChoices(Stimulus& stimulus) {
    if (choicesOf(executor.machine(), stimulus).empty()) {
        return;
    }
    const Model& model = executor.machine().model();
    Configuration before;
    executor.save(before);
    const auto result = [&] {
        std::optional<Step> step = record(&stimulus);
        Configuration after;
        executor.save(after);
        for (const Choice& choice : model.choices) {
            after.variables.cells[model.variables[choice.variable].offset] = 0;
        }
        executor.load(before);
        return std::pair(std::move(step), std::move(after));
    };
    const auto planned = result();
    for (const Field& parameter : model.inputs[stimulus.input].parameters) {
        if (Cell& cell = stimulus.arguments.cells[parameter.offset]; parameter.hidden && cell != 0) {
            const Cell way = std::exchange(cell, 0);
            cell = result() == planned ? 0 : way;
        }
    }
}

std::string Tracer::whyNotAllowed(const Stimulus& stimulus) {
    const Model& model = executor.machine().model();
    const Signal& input = model.inputs[stimulus.input];
    if (input.precondition && !executor.meetsPrecondition(stimulus.input, stimulus.arguments)) {
        return printName(input.name) + " requires " + printExpression(model, *input.precondition, input.parameters) +
               ", which does not hold";
    }
    executor.savePlace(place_);
    return "no transition takes " + printName(input.name) + " in " + printState(executor.machine().stateText(place_)) +
           ", and the model is 'otherwise unspecified'";
}

std::optional<Step> Tracer::record(const Stimulus* stimulus) {
    Step step;
    if (!StepRecorder().run(executor, stimulus, step.outputs)) {
        return std::nullopt;
    }
    executor.savePlace(place_);
    StepRecorder::nameFirings(executor.machine().model(), executor.fired(), step);
    StepRecorder::nameState(executor.machine(), place_, step);
    return step;
}

} // namespace pathfront::inline engine
