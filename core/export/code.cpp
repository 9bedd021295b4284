#include "core/export/code.h"

#include "core/model/placeholders.h"
#include "core/model/printer.h"
#include "core/model/spelling.h"

#include <QFileInfo>

namespace pathfront::exporting {
namespace {

std::string signatureOf(const Signal& signal) {
    const std::string parameters =
        joined(signal.parameters, [](const Field& field) { return field.name + ": " + field.type->name; });
    return oneLine(printName(signal.name) + (parameters.empty() ? "" : "(" + parameters + ")"));
}

/// A tests file may give them in any order.
Value::Record argumentsInOrder(const Step& step, const Model& model) {
    Value::Record arguments = step.arguments;
    if (const std::optional<int> input = arguments.size() > 1 ? indexOf(model.inputs, step.input) : std::nullopt) {
        std::ranges::sort(arguments, {}, [&](const NamedValue& argument) {
            return indexOf(model.inputs[*input].parameters, argument.name);
        });
    }
    return arguments;
}

} // namespace

Type::Kind shapeOf(const Type& type) {
    if (type.isToken()) {
        return Type::Kind::Unknown;
    }
    return type.isList() ? Type::Kind::Array : type.kind;
}

std::string Language::literal(const Value& value) const {
    if (const auto number = tokenOf(value)) {
        return "system.token(" + integer(*number) + ")";
    }
    if (isUnchecked(value)) {
        return "system.anything()";
    }
    if (const auto* items = value.as<Value::List>()) {
        return filled(list, {{"items", joined(*items, [this](const Value& item) { return literal(item); })}});
    }
    if (const auto* fields = value.as<Value::Record>()) {
        const auto print = [this](const NamedValue& named) {
            return filled(field, {{"name", string(named.name)}, {"value", literal(named.value)}});
        };
        return filled(record, {{"items", joined(*fields, print)}});
    }
    if (const auto* text = value.as<std::string>()) {
        return string(*text);
    }
    if (const auto* number = value.as<std::int64_t>()) {
        return integer(*number);
    }
    const auto* truth = value.as<bool>();
    return truth != nullptr ? truths[*truth ? 1 : 0] : printValue(value);
}

std::string Language::literals(const Output& output) const {
    std::string text = string(output.name);
    for (const Value& argument : output.arguments) {
        text += ", " + literal(argument);
    }
    return text;
}

std::string Language::remarks(const TestCase& test, std::string_view indent) const {
    std::string text;
    const auto add = [&](const std::string& line) { text.append(indent).append(comment(line)).append("\n"); };
    add("Test: " + oneLine(test.name));
    if (!test.goal.empty()) {
        add("Goal: " + oneLine(test.goal));
    }
    for (const std::string& line : linesOf(test.note)) {
        add("Note: " + line);
    }
    return text;
}

std::string Language::heading(const ExportRequest& request) const {
    return comment("Model: " + oneLine(request.title()));
}

std::string Language::outputsHelp(const Model& model) const {
    const std::string tokens =
        comment("A token is whatever your system gives, such as a string or a number. It comes back unchanged.") + "\n";
    return (model.tokensIssued ? tokens : "") + comment(model.outputs.empty() ? "The model has no outputs." : "The model's outputs:") +
           joined(
               model.outputs, [this](const Signal& output) { return "\n" + comment("- " + signatureOf(output)); }, "");
}

std::string Language::declaration(const Stub& stub) const {
    return comment(stub.waits ? "Moves your system's clock on by some milliseconds. With a fake clock, no test sleeps."
                              : "input " + signatureOf(*stub.input));
}

std::vector<Stub> stubsOf(const Model& model, Casing casing) {
    std::vector<Stub> stubs;
    for (std::string& method : identifiers(namesOf(model.inputs), casing, "on")) {
        const Signal& input = model.inputs[stubs.size()];
        stubs.push_back({&input, std::move(method), identifiers(namesOf(input.parameters), casing), model.wait == std::ssize(stubs)});
    }
    return stubs;
}

std::vector<std::string> testIdentifiers(const TestSuite& suite, Casing casing, std::string_view prefix) {
    return identifiers(namesOf(suite.tests), casing, prefix);
}

std::string testClassName(const ExportRequest& request) {
    const std::string name =
        identifier(QFileInfo(QString::fromStdString(mainFileName(request, request.modelName))).baseName().toStdString(),
                   Casing::Pascal);
    return (name.ends_with("Test") && name != "Test" && name != "QTest") || name.ends_with("Tests") ? name
                                                                                                    : name + "Test";
}

std::string eachParameter(const Stub& stub,
                          const std::function<std::string(const Field&, const std::string&, std::size_t)>& print) {
    std::size_t next = 0;
    return joined(stub.input->parameters, [&](const Field& field) {
        const std::size_t index = next++;
        return print(field, stub.parameters[index], index);
    });
}

std::vector<Exchange> exchangesOf(const Trace& trace, const Model& model, const Language& language) {
    const auto replyOf = [&](const Step& step) {
        std::string text = "reply(" + language.string(step.state);
        for (const Output& output : step.outputs) {
            text += ", output(" + language.literals(output) + ")";
        }
        return text + ")";
    };
    std::vector<Exchange> exchanges{{"system.reset()", replyOf(trace.start)}};
    for (const Step& step : trace.steps) {
        std::string call = "system.send(" + language.string(step.input);
        for (const NamedValue& argument : argumentsInOrder(step, model)) {
            call += ", " + language.literal(argument.value);
        }
        exchanges.push_back({call + ")", replyOf(step)});
    }
    return exchanges;
}

std::vector<std::string> packed(const std::vector<std::string>& pieces, std::size_t most) {
    std::vector<std::string> parts;
    for (const std::string& piece : pieces) {
        if (parts.empty() || parts.back().size() + piece.size() > most) {
            parts.emplace_back();
        }
        parts.back() += piece;
    }
    return parts;
}

} // namespace pathfront::exporting
