#include "core/formats/tests/code/code.h"
#include "core/formats/tests/templates.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

#include <cmath>

namespace pathfront::inline formats::exporting {
namespace {

constexpr std::string_view kNodeToAToken = R"js(
// @why@
async function seeAToken(system) {
  if (!system.hasSeenAToken()) {
    await goToAToken(system).catch(() => {}); // the tests of those steps report it
    await system.close();
    system.startOver();
  }
}

async function goToAToken(system) {
@steps@}
)js";

std::string nodeString(std::string_view text) {
    const auto escape = [](char32_t character) -> std::string {
        if (character == '"' || character == '\\') {
            return {'\\', static_cast<char>(character)};
        }
        return isVisible(character) ? "" : utf16Escape(character);
    };
    return '"' + escaped(text, escape) + '"';
}

std::string nodeInteger(std::int64_t number) {
    constexpr std::int64_t kLargestSafeInteger = (std::int64_t{1} << 53) - 1;
    return std::to_string(number) + (number < -kLargestSafeInteger || number > kLargestSafeInteger ? "n" : "");
}

std::string nodeReal(double number) {
    const std::string text = printValue(Value{number});
    return number == std::trunc(number) ? "real(" + text + ")" : text;
}

constexpr Framework kNodeTest = {.casing = Casing::Camel,
                                 .prefix = "test",
                                 .gaveState = "system.gaveState",
                                 .followsThePlan = "system.followsThePlan",
                                 .fail = "  assert.ok(@compared@, @why@);\n",
                                 .skip = "  if (!@compared@) {\n    return t.skip(@why@);\n  }\n"};

constexpr Language kJavaScript = {
    .string = nodeString,
    .integer = nodeInteger,
    .real = nodeReal,
    .comment = [](const std::string& line) { return "// " + line; },
    .truths = {"false", "true"},
    .list = "[@items@]",
    .record = "{ @items@ }",
    // Without the brackets, that one name would set the object's prototype.
    .field =
        [](const std::string& name, const std::string& value) {
            return (name == "\"__proto__\"" ? '[' + name + ']' : name) + ": " + value;
        },
    .output = [](const std::string& items, bool /*isBare*/) { return '[' + items + ']'; },
    .statement = "  @code@;\n",
    .parameter = [](const Stub::Parameter& each) { return each.name; },
    .stub = "  async @method@(@parameters@) {\n    throw new Error(\"fill in @method@ in @stem@_adapter.mjs\");\n  }\n",
    .indent = "  "};

std::string nodeTests(const ExportRequest& request) {
    const CodedSuite suite(request, kJavaScript, kNodeTest, "");
    const auto stepsOf = [&](const Trace& trace, const std::optional<std::string>& leaving) {
        return joined(kJavaScript.steps(trace, request.machine, "await check(@call@, @reply@@message@)", leaving),
                      std::identity(), "");
    };
    std::string text;
    if (suite.toAToken) {
        text = filled(kNodeToAToken, {{"why", kWhyToAToken}, {"steps", stepsOf(*suite.toAToken, {})}});
    }
    for (std::size_t i = 0; i < suite.tests.size(); ++i) {
        const CodedTest& test = suite.tests[i];
        std::string title = test.name;
        if (test.trace != nullptr) {
            // node:test has no properties, and a name is what it reports and selects by.
            const TestCase& source = request.suite.tests[i];
            title = source.name + joined(source.tags, [](const std::string& tag) { return " @" + tag; }, "");
        }
        text += fmt::format("\n{}test({}, async (t) => {{\n  const system = driverFor(t);\n{}{}{}}});\n", test.remarks,
                            nodeString(oneLine(title)), test.needsAToken ? "  await seeAToken(system);\n" : "",
                            test.trace != nullptr ? stepsOf(*test.trace, suite.leaving) : "", test.ending);
    }
    return text;
}

} // namespace

ExportedFiles makeNodeTest(const ExportRequest& request) {
    const Model& model = request.machine->model();
    const std::string stem = adapterStemOf(request, Casing::Snake);
    std::string inputs;
    for (const Stub& stub : stubsOf(model, Casing::Camel)) {
        std::vector<std::string> names;
        std::vector<std::string> withTokens;
        for (const Field& field : stub.input->declaredParameters()) {
            names.push_back(field.name);
            if (holdsToken(*field.type)) {
                withTokens.push_back(field.name);
            }
        }
        inputs += fmt::format("  [{}, [\"{}\", [{}], [{}]]],\n", nodeString(stub.input->name), stub.method,
                              joined(names, nodeString), joined(withTokens, nodeString));
    }
    return {{mainFileName(request, identifier(request.modelName, Casing::Snake) + ".test.mjs"),
             filled(templateText("STEM_tests.mjs"),
                    {{"stem", stem}, {"heading", kJavaScript.heading(request)}, {"tests", nodeTests(request)}})},
            kJavaScript.adapter("STEM_adapter.mjs", stem, model, Casing::Camel),
            fromTemplate("STEM_driver.mjs", stem, {{"inputs", inputs}}),
            fromTemplate("STEM_bridge.mjs", stem)};
}

} // namespace pathfront::inline formats::exporting
