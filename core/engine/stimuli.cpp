#include "core/engine/stimuli.h"

#include "core/model/domain.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/model/value_parser.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    if (values.size() != input.parameters.size()) {
        throw InputError(input.parameters.empty()
                             ? fmt::format("{} takes no arguments", printName(input.name))
                             : fmt::format("{}({}) takes {}, not {}", printName(input.name),
                                           fmt::join(namesOf(input.parameters), ", "),
                                           counted(input.parameters.size(), "argument"), values.size()));
    }
    Value::Record arguments;
    for (const Field& parameter : input.parameters) {
        arguments.push_back({parameter.name, values[arguments.size()]});
    }
    return arguments;
}

} // namespace

Stimulus makeStimulus(const Machine& machine, std::string_view input, const Value::Record& arguments,
                      std::span<const std::int64_t> /*choices*/) {
    const int index = inputNamed(machine.model(), input);
    static const std::vector<Field> kAnyWait = {
        {"ms", basicType(Type::Kind::Int), {Value{std::int64_t{0}}, Value{limits::kLongestTime}}}};
    const std::vector<Field>& parameters =
        index == machine.model().wait ? kAnyWait : machine.model().inputs[index].parameters;
    return {index, machine.cellsOf(parameters, admit(arguments, parameters, printName(input), machine.namedStrings()))};
}

std::vector<Stimulus> stimuliOf(const Machine& machine, const Trace& trace) {
    std::vector<Stimulus> stimuli;
    for (const Step& step : trace.steps) {
        try {
            stimuli.push_back(makeStimulus(machine, step.input, step.arguments));
        } catch (const InputError&) {
            break;
        }
    }
    return stimuli;
}

Value::Record argumentsOf(const Machine& machine, const Stimulus& stimulus) {
    Value::Record arguments;
    for (const Field& parameter : machine.model().inputs[stimulus.input].parameters) {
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
            stimuli.push_back(makeStimulus(machine, call.name, namedArguments(input, call.arguments)));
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
                printCall(machine.model().inputs[stimulus.input].name, argumentsOf(machine, stimulus));
    }
    return text;
}

} // namespace pathfront::inline engine
