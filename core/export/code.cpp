#include "core/export/code.h"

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

} // namespace

Type::Kind shapeOf(const Type& type) {
    if (type.isToken()) {
        return Type::Kind::Unknown;
    }
    return type.isList() ? Type::Kind::Array : type.kind;
}

std::string Language::literal(const TypedValue& typed) const {
    const Value& value = *typed.value;
    if (const auto number = typed.token()) {
        return "system.token(" + integer(*number) + ")";
    }
    if (typed.isAnything()) {
        return "system.anything()";
    }
    if (value.as<Value::List>() != nullptr) {
        const auto print = [this](const TypedValue& item) { return literal(item); };
        return filled(list, {{"items", joined(typed.parts(), print)}});
    }
    if (value.as<Value::Record>() != nullptr) {
        const auto print = [this](const TypedValue& part) {
            return filled(field, {{"name", string(part.name)}, {"value", literal(part)}});
        };
        return filled(record, {{"items", joined(typed.parts(), print)}});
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

std::string Language::literals(const Output& output, const Model& model) const {
    std::string text = string(output.name);
    for (const TypedValue& argument : typedArguments(output, model)) {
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
    return (model.tokensIssued ? tokens : "") +
           comment(model.outputs.empty() ? "The model has no outputs." : "The model's outputs:") +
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
        stubs.push_back({&input, std::move(method), identifiers(namesOf(input.parameters), casing),
                         model.wait == std::ssize(stubs)});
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
            text += ", output(" + language.literals(output, model) + ")";
        }
        return text + ")";
    };
    std::vector<Exchange> exchanges{{"system.reset()", replyOf(trace.start)}};
    for (const Step& step : trace.steps) {
        std::string call = "system.send(" + language.string(step.input);
        for (const TypedValue& argument : typedArguments(step, model)) {
            call += ", " + language.literal(argument);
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
