#include "core/engine/tracer.h"

#include "core/engine/stimuli.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"

namespace pathfront::inline engine {

Step Tracer::start() {
    const Model& model = executor.machine().model();
    outputs_.clear();
    return executor.start(this) ? lastStep() : Step{.state = model.states[model.written().initial].name};
}

std::optional<Step> Tracer::send(const Stimulus& stimulus) {
    Stimulus sent = stimulus;
    dropIdleChoices(sent);
    outputs_.clear();
    executor.forgetUnissued(sent.input, sent.arguments.cells.data());
    if (!executor.send(stimulus.input, stimulus.arguments, this) ||
        !executor.wasAllowed(stimulus.input, stimulus.arguments)) {
        return std::nullopt;
    }
    Step step = lastStep();
    step.input = executor.machine().model().inputs[stimulus.input].name;
    step.arguments = argumentsOf(executor.machine(), sent);
    step.choices = choicesOf(executor.machine(), sent);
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
        outputs_.clear();
        const bool isSound = executor.send(stimulus.input, stimulus.arguments, this);
        Configuration after;
        executor.save(after);
        for (const Choice& choice : model.choices) {
            after.variables.cells[model.variables[choice.variable].offset] = 0;
        }
        auto all = std::tuple(isSound, lastStep(), std::move(after));
        executor.load(before);
        return all;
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

void Tracer::emitted(const Executor& source, int output) {
    const int group = source.emittedGroup();
    groups_ = outputs_.empty() ? 0 : groups_;
    groups_ += group > 0 && (group != openGroup_ || outputs_.empty()) ? 1 : 0;
    openGroup_ = group;
    outputs_.push_back(
        {source.machine().model().outputs[output].name, source.emittedArguments(), group > 0 ? groups_ : 0});
}

void Tracer::beforeFiring(Executor& /*source*/, int /*transition*/) {
    openGroup_ = 0;
}

Step Tracer::lastStep() {
    const Model& model = executor.machine().model();
    executor.savePlace(place_);
    Step step{.outputs = std::move(outputs_),
              .state = model.isChart() ? executor.machine().stateText(place_) : model.states[executor.state()].name};
    for (const int transition : executor.fired()) {
        if (!model.transitions[transition].hidden) {
            step.fired.push_back(model.transitions[transition].name);
        }
    }
    return step;
}

} // namespace pathfront::inline engine
