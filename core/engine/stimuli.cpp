#include "core/engine/stimuli.h"

#include "core/model/choices.h"
#include "core/model/domain.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/model/value_parser.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace pathfront::inline engine {
namespace {

int inputNamed(const Model& model, std::string_view name) {
    const auto index = indexOf(model.inputs, name);
    if (!index && indexOf(model.written().inputs, name)) {
        throw InputError(fmt::format("'{}' is an event, which only the machine itself raises", name));
    }
    if (!index) {
        throw InputError(fmt::format("unknown input '{}'{}", name, didYouMean(name, namesOf(model.inputs))));
    }
    return *index;
}

Value::Record namedArguments(const Signal& input, const Value::List& values) {
    const std::span<const Field> parameters = input.declaredParameters();
    if (values.size() != parameters.size()) {
        throw InputError(parameters.empty()
                             ? fmt::format("{} takes no arguments", printName(input.name))
                             : fmt::format("{}({}) takes {}, not {}", printName(input.name),
                                           fmt::join(std::views::transform(parameters, &Field::name), ", "),
                                           counted(parameters.size(), "argument"), values.size()));
    }
    Value::Record arguments;
    for (const Field& parameter : parameters) {
        arguments.push_back({parameter.name, values[arguments.size()]});
    }
    return arguments;
}

void addPlannedChoices(const Signal& input, std::span<const std::int64_t> choices, Cells& arguments) {
    const auto hidden = std::span(input.parameters).subspan(input.declaredParameters().size());
    for (std::size_t i = 0; i < std::max(hidden.size(), choices.size()); ++i) {
        const std::int64_t way = i < choices.size() ? choices[i] : 0;
        if (i >= hidden.size() || way < 0 || way > *hidden[i].domain.high.value().as<std::int64_t>()) {
            throw InputError(fmt::format("{} leaves the system no such choice", printName(input.name)));
        }
        arguments.cells.push_back(way);
    }
}

} // namespace

Stimulus makeStimulus(const Machine& machine, std::string_view input, const Value::Record& arguments,
                      std::span<const std::int64_t> choices) {
    const Model& model = machine.model();
    const int index = inputNamed(model, input);
    static const std::vector<Field> kAnyWait = {
        {"ms", basicType(Type::Kind::Int), {Value{std::int64_t{0}}, Value{limits::kLongestTime}}}};
    const std::vector<Field>& parameters = index == model.wait ? kAnyWait : model.written().inputs[index].parameters;
    Stimulus stimulus{
        index, machine.cellsOf(parameters, admit(arguments, parameters, printName(input), machine.namedStrings()))};
    addPlannedChoices(model.inputs[index], choices, stimulus.arguments);
    return stimulus;
}

std::vector<Stimulus> stimuliOf(const Machine& machine, const Trace& trace) {
    std::vector<Stimulus> stimuli;
    for (const Step& step : trace.steps) {
        try {
            stimuli.push_back(makeStimulus(machine, step.input, step.arguments, step.choices));
        } catch (const InputError&) {
            break;
        }
    }
    return stimuli;
}

std::vector<std::int64_t> choicesOf(const Machine& machine, const Stimulus& stimulus) {
    std::vector<std::int64_t> choices;
    if (!machine.model().choices.empty()) {
        for (const Field& parameter : machine.model().inputs[stimulus.input].parameters) {
            if (parameter.hidden && parameter.offset < std::ssize(stimulus.arguments.cells)) {
                choices.push_back(stimulus.arguments.cells[parameter.offset]);
            }
        }
    }
    while (!choices.empty() && choices.back() == 0) {
        choices.pop_back();
    }
    return choices;
}

Value::Record argumentsOf(const Machine& machine, const Stimulus& stimulus) {
    Value::Record arguments;
    for (const Field& parameter : machine.model().inputs[stimulus.input].declaredParameters()) {
        const Type& type = *parameter.type;
        arguments.push_back(
            {parameter.name, shownValue(machine.valueOf(stimulus.arguments, parameter.offset, type), type)});
    }
    return arguments;
}

std::vector<Stimulus> parseStimuli(const Machine& machine, std::string_view text) {
    std::vector<Stimulus> stimuli;
    for (const TypedCall& call : parseCalls(text)) {
        try {
            const Signal& input = machine.model().inputs[inputNamed(machine.model(), call.name)];
            stimuli.push_back(makeStimulus(machine, call.name, namedArguments(input, call.arguments), call.choices));
        } catch (const InputError& error) {
            throw InputError(fmt::format("input {}: {}", stimuli.size() + 1, error.what()));
        }
    }
    return stimuli;
}

std::string printStimuli(const Machine& machine, std::span<const Stimulus> stimuli) {
    std::string text;
    for (const Stimulus& stimulus : stimuli) {
        text += (text.empty() ? "" : " ") +
                printCall(machine.model().inputs[stimulus.input].name, argumentsOf(machine, stimulus)) +
                printChoices(choicesOf(machine, stimulus));
    }
    return text;
}

} // namespace pathfront::inline engine
