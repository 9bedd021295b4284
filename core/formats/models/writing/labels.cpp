#include "core/formats/models/writing/labels.h"

#include "core/formats/models/writing/export_context.h"
#include "core/formats/tests/text.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/model/time_outs.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace pathfront::inline formats::writers {
namespace {

/// A local name may hide a constant or a parameter, which a variable cannot.
std::vector<std::string> variableNames(const Model& model) {
    std::set<std::string> others;
    std::ranges::transform(model.constants, std::inserter(others, others.end()), &Constant::name);
    for (const Signal& input : model.inputs) {
        std::ranges::transform(input.parameters, std::inserter(others, others.end()), &Field::name);
    }
    std::vector<Element> variables;
    for (const Variable& variable : model.variables) {
        std::string& name = variables.emplace_back(variable).name;
        while (variable.isLocal && others.contains(name)) {
            name.insert(0, "local_");
        }
    }
    return Identifiers().takeAll(variables);
}

CodeNames ownNames(const Model& model) {
    CodeNames names{.constants = namesOf(model.constants), .variables = variableNames(model)};
    for (const Signal& output : model.outputs) {
        names.outputs.push_back(printName(output.name));
    }
    for (const Signal& input : model.inputs) {
        names.parameters.push_back(namesOf(input.parameters));
        names.events.push_back(printName(input.name));
    }
    for (const State& state : model.states) {
        names.states.push_back(printName(state.name));
    }
    return names;
}

std::string declarationOf(const Field& parameter) {
    const Type* scalar = parameter.type.get();
    while (scalar->element) {
        scalar = scalar->element.get();
    }
    if (holdsList(*parameter.type)) {
        return parameter.name;
    }
    std::string type = parameter.type->name;
    if (scalar->isToken()) {
        type.replace(0, scalar->name.size(), "int");
    }
    std::vector<std::string> choices;
    std::ranges::transform(parameter.domain.choices, std::back_inserter(choices), printValue);
    if (scalar->kind == Type::Kind::Enum) {
        type.replace(0, scalar->name.size(), "string");
        if (choices.empty()) {
            std::ranges::transform(scalar->members, std::back_inserter(choices), printString);
        }
    }
    if (!choices.empty()) {
        type += fmt::format(" in {{{}}}", fmt::join(choices, ", "));
    } else if (parameter.domain.low && parameter.domain.high) {
        type += " in " + printValue(*parameter.domain.low) + ".." + printValue(*parameter.domain.high);
    }
    return parameter.name + ": " + type;
}

} // namespace

Labels::Labels(const Model& model) : model_(model), code_(model, CodeDialect::Own, ownNames(model)) {
    decltype(guarded_) closed;
    for (const Transition& transition : model.transitions) {
        if (!transition.guard && !transition.otherwise) {
            closed.emplace(transition.source, triggerOf(transition));
        } else if (transition.guard && !closed.contains({transition.source, triggerOf(transition)})) {
            guarded_.emplace(transition.source, triggerOf(transition));
        }
    }
}

std::string Labels::event(const Transition& transition) const {
    if (transition.input == kNoInput) {
        return transition.after == 0
                   ? ""
                   : (transition.isWithin ? "within(" : "after(") + printTime(model_, transition) + ")";
    }
    const Signal& input = model_.inputs[transition.input];
    const std::string parameters = exporting::joined(input.parameters, declarationOf);
    return printName(input.name) + (parameters.empty() ? "" : "(" + parameters + ")");
}

std::string Labels::guard(const Transition& transition) {
    const bool isImmediate = triggerOf(transition) == triggerOf({});
    if (transition.guard) {
        // An arrow without an event would be taken to wait for the end of the states inside its source.
        const std::string text = code_.expression(*transition.guard, transition.input);
        return isImmediate && !model_.states[transition.source].children.empty() ? "true && (" + text + ")" : text;
    }
    const bool follows = guarded_.contains({transition.source, triggerOf(transition)});
    if (isImmediate) {
        return "true"; // a bare arrow would be taken for one whose cause is not told
    }
    return follows ? "else" : "";
}

std::string Labels::action(const Transition& transition) {
    return code_.block(transition.action, transition.input);
}

std::string Labels::stateAction(const std::vector<Statement>& statements) {
    return code_.block(statements, kNoInput);
}

std::string Labels::whole(const Transition& transition) {
    std::string text = event(transition);
    if (const std::string condition = guard(transition); !condition.empty()) {
        text += " [" + condition + "]";
    }
    if (const std::string code = action(transition); !code.empty()) {
        text += " / " + code;
    }
    return text.starts_with(' ') ? text.substr(1) : text;
}

std::string Labels::start() const {
    const auto assignment = [](const auto& named) { return named.first + " = " + named.second; };
    return exporting::joined(code_.firstValues(), assignment, "; ");
}

} // namespace pathfront::inline formats::writers
