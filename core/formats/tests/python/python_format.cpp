#include "core/formats/tests/code/code.h"
#include "core/formats/tests/templates.h"

#include <fmt/format.h>

namespace pathfront::inline formats::exporting {
namespace {

constexpr std::string_view kPythonToAToken = R"py(

def see_a_token(system: Driver) -> None:
    """@why@"""
    if system.has_seen_a_token():
        return
    try:
@steps@    except Exception:
        pass
    system.start_over()
)py";

std::string pythonString(std::string_view text) {
    const auto escape = [](char32_t character) -> std::string {
        if (character == '"' || character == '\\') {
            return {'\\', static_cast<char>(character)};
        }
        if (isVisible(character)) {
            return {};
        }
        return character > 0xffff ? fmt::format("\\U{:08x}", static_cast<unsigned>(character)) : utf16Escape(character);
    };
    return '"' + escaped(text, escape) + '"';
}

constexpr Framework kPytest = {.casing = Casing::Snake,
                               .prefix = "test",
                               .gaveState = "system.gave_state",
                               .followsThePlan = "system.follows_the_plan",
                               .fail = "    if not @compared@:\n        pytest.fail(@why@)\n",
                               .skip = "    if not @compared@:\n        pytest.skip(@why@)\n",
                               .tag = "    request.node.user_properties.append((\"requirements\", @tags@))\n"};

std::string pythonType(const Type& type) {
    switch (shapeOf(type)) {
    case Type::Kind::Unknown: return "object";
    case Type::Kind::Bool: return "bool";
    case Type::Kind::Int: return "int";
    case Type::Kind::Real: return "float";
    case Type::Kind::Array: return "list[" + pythonType(*(type.isList() ? type.items() : type).element) + "]";
    case Type::Kind::Record: return "dict[str, object]";
    default: return "str";
    }
}

std::string pythonArgument(const std::string& name, const std::string& value) {
    const bool isPlain = name == identifier(name, Casing::Camel) || name == identifier(name, Casing::Snake);
    return isPlain ? fmt::format("{}={}", name, value) : fmt::format("**{{{}: {}}}", pythonString(name), value);
}

std::string pythonReply(const std::string& state, const std::string& outputs) {
    return fmt::format("Reply([{}]{})", outputs, state == pythonString("") ? "" : ", state=" + state);
}

constexpr Language kPython = {
    .string = pythonString,
    .integer = [](std::int64_t number) { return std::to_string(number); },
    .comment = [](const std::string& line) { return "# " + line; },
    .truths = {"False", "True"},
    .list = "[@items@]",
    .record = "{@items@}",
    .field = [](const std::string& name, const std::string& value) { return name + ": " + value; },
    .argument = pythonArgument,
    .output = [](const std::string& items, bool isBare) { return "(" + items + (isBare ? ",)" : ")"); },
    .anyOrder = "system.any_order(@items@)",
    .reply = pythonReply,
    .statement = "    @code@\n",
    .parameter = [](const Stub::Parameter& each) { return each.name + ": " + pythonType(each.type); },
    .receiver = "self",
    .stub = "    def @method@(@parameters@) -> Outputs:\n"
            "        raise NotImplementedError(\"fill in @method@ in @stem@_adapter.py\")\n"};

std::string pythonSteps(const Trace& trace, const MachineRef& machine, const std::optional<std::string>& leaving) {
    return joined(kPython.steps(trace, machine, "assert @call@ == @reply@@message@", leaving), std::identity(), "");
}

std::string pythonTests(const ExportRequest& request) {
    const CodedSuite suite(request, kPython, kPytest, "    ");
    std::string text;
    if (suite.toAToken) {
        const auto indented = [](const std::string& line) { return "    " + line + "\n"; };
        text = filled(kPythonToAToken,
                      {{"why", kWhyToAToken},
                       {"steps", joined(linesOf(pythonSteps(*suite.toAToken, request.machine, {})), indented, "")}});
    }
    for (const CodedTest& test : suite.tests) {
        text += fmt::format("\n\ndef {}(system: Driver{}) -> None:\n{}{}{}{}{}", test.name,
                            test.tagging.empty() ? "" : ", request: pytest.FixtureRequest", test.remarks, test.tagging,
                            test.needsAToken ? "    see_a_token(system)\n" : "",
                            test.trace != nullptr ? pythonSteps(*test.trace, request.machine, suite.leaving) : "",
                            test.ending);
    }
    return text;
}

} // namespace

ExportedFiles makePytest(const ExportRequest& request) {
    const Model& model = request.machine->model();
    const std::string stem = adapterStemOf(request, Casing::Snake);
    std::string inputs;
    for (const Stub& stub : stubsOf(model, Casing::Snake)) {
        inputs += fmt::format(
            "    {}: (\"{}\", [{}]),\n", pythonString(stub.input->name), stub.method,
            joined(stub.input->declaredParameters(), [](const Field& field) { return pythonString(field.name); }));
    }
    // A comment on the second line could declare an encoding, so the template has the title on its third.
    return {{mainFileName(request, "test_" + identifier(request.modelName, Casing::Snake) + ".py"),
             filled(templateText("STEM_tests.py"),
                    {{"stem", stem}, {"heading", kPython.heading(request)}, {"tests", pythonTests(request)}})},
            kPython.adapter("STEM_adapter.py", stem, model, Casing::Snake),
            fromTemplate("STEM_driver.py", stem, {{"inputs", inputs}}),
            fromTemplate("STEM_bridge.py", stem)};
}

} // namespace pathfront::inline formats::exporting
