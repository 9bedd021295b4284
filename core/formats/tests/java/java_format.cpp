#include "core/formats/tests/code/code.h"
#include "core/formats/tests/templates.h"

#include <fmt/format.h>

namespace pathfront::inline formats::exporting {
namespace {

constexpr std::string_view kJavaToAToken = R"java(
    // @why@
    private void seeAToken() {
        if (!system.hasSeenAToken()) {
            try {
                goToAToken();
            } catch (Exception | AssertionError ignored) {
                // The tests of those steps report it.
            }
            system.startOver();
        }
    }

    private void goToAToken() throws Exception {
@steps@    }
)java";

// A method holds 64 KiB of code, and a class 65,535 constants. A character of a test makes at most four bytes of the
// one and half an entry of the other.
constexpr std::size_t kLongestJavaMethod = 12'000;
constexpr std::size_t kLongestJavaClass = 100'000;

/// ASCII, since javac reads in the locale's encoding. A doubled backslash starts no Unicode escape, even in a comment.
std::string javaText(std::string_view text, bool isQuoted) {
    return escaped(text, [isQuoted](char32_t character) -> std::string {
        if (character == '\\' || (isQuoted && character == '"')) {
            return {'\\', static_cast<char>(character)};
        }
        if (character < ' ') {
            return fmt::format("\\{:03o}", static_cast<unsigned>(character));
        }
        return character > '~' ? utf16Escape(character) : "";
    });
}

// In full, in case the user's system has classes of these names.
constexpr Framework kJunit = {
    .casing = Casing::Camel,
    .prefix = "test",
    .gaveState = "system.gaveState()",
    .followsThePlan = "system.followsThePlan()",
    .fail = "        org.junit.jupiter.api.Assertions.assertTrue(@compared@,\n                @why@);\n",
    .skip = "        org.junit.jupiter.api.Assumptions.assumeTrue(@compared@,\n                @why@);\n"};

std::string javaType(const Type& type) {
    switch (shapeOf(type)) {
    case Type::Kind::Unknown: return "Object";
    case Type::Kind::Bool: return "boolean";
    case Type::Kind::Int: return "long";
    case Type::Kind::Real: return "double";
    case Type::Kind::Array: return "List<?>";
    case Type::Kind::Record: return "Map<?, ?>";
    default: return "String";
    }
}

std::string javaArgument(const Stub::Parameter& each) {
    return each.type.kind == Type::Kind::Real ? fmt::format("((Number) arguments[{}]).doubleValue()", each.index)
                                              : fmt::format("({}) arguments[{}]", javaType(each.type), each.index);
}

constexpr Language kJava = {
    .string = [](std::string_view text) { return '"' + javaText(text, true) + '"'; },
    .integer = [](std::int64_t number) { return std::to_string(number) + 'L'; },
    .comment = [](const std::string& line) { return "// " + javaText(line, false); },
    .truths = {"false", "true"},
    .list = "list(@items@)",
    .record = "fields(@items@)",
    .field = [](const std::string& name, const std::string& value) { return name + ", " + value; },
    .statement = "        @code@;\n",
    .parameter = [](const Stub::Parameter& each) { return javaType(each.type) + " " + each.name; },
    .stub = "    List<Output> @method@(@parameters@) throws Exception {\n"
            "        throw new UnsupportedOperationException(\"fill in @method@ in @stem@Adapter.java\");\n    }\n"};

/// The statements of a test. A long one calls classes that are added to `parts`.
std::string javaBody(const Trace& trace, const MachineRef& machine, const std::optional<std::string>& leaving,
                     std::vector<std::string>& parts) {
    const std::vector<std::string> pieces =
        packed(kJava.steps(trace, machine, "assertEquals(@reply@, @call@@message@)", leaving), kLongestJavaMethod);
    if (pieces.size() == 1) {
        return pieces.front();
    }
    std::string body;
    for (const std::string& piece : pieces) {
        body += fmt::format("        new Steps{}().run();\n", parts.size() + 1);
        parts.push_back(fmt::format("\n    private class Steps{} {{ void run() throws Exception {{\n{}    }} }}\n",
                                    parts.size() + 1, piece));
    }
    return body;
}

std::string javaTags(const TestCase& test) {
    const auto annotation = [](std::string tag) {
        // JUnit keeps these for its expressions over tags.
        std::ranges::replace_if(
            tag, [](char c) { return std::string_view(",()&|!").find(c) != std::string_view::npos; }, '_');
        return "    @org.junit.jupiter.api.Tag(" + kJava.string(tag) + ")\n";
    };
    return joined(test.tags, annotation, "");
}

/// A nested class takes no order from the class around it.
std::string javaClassBody(const std::vector<std::string>& groups) {
    int number = 0;
    const auto nest = [&](const std::string& group) {
        return fmt::format("\n    @Nested\n    @Order({0})\n    @TestMethodOrder(MethodOrderer.OrderAnnotation.class)\n"
                           "    class Group{0} {{\n{1}    }}\n",
                           ++number, group);
    };
    return groups.size() == 1 ? groups.front() : joined(groups, nest, "");
}

} // namespace

ExportedFiles makeJunit(const ExportRequest& request) {
    const Model& model = request.machine->model();
    const std::string stem = adapterStemOf(request, Casing::Pascal);
    const std::string className = testClassName(request);
    std::vector<std::string> tests;
    std::vector<std::string> parts;

    const CodedSuite suite(request, kJava, kJunit, "    ");
    tests.reserve(suite.tests.size());
    for (const CodedTest& test : suite.tests) {
        tests.push_back(fmt::format(
            "\n{}{}    @Test\n    @Order({})\n    void {}() throws Exception {{\n{}{}{}    }}\n", test.remarks,
            request.suite.tests.empty() ? "" : javaTags(request.suite.tests[tests.size()]), tests.size() + 1, test.name,
            test.needsAToken ? "        seeAToken();\n" : "",
            test.trace != nullptr ? javaBody(*test.trace, request.machine, suite.leaving, parts) : "", test.ending));
    }
    if (suite.toAToken) {
        const std::string steps = javaBody(*suite.toAToken, request.machine, {}, parts);
        parts.push_back(filled(kJavaToAToken, {{"why", kWhyToAToken}, {"steps", steps}}));
    }
    const std::vector<std::string> groups = packed(tests, kLongestJavaClass);
    std::string inputs;
    for (const Stub& stub : stubsOf(model, Casing::Camel)) {
        inputs += fmt::format("            case {}:\n                return adapter.{}({});\n",
                              kJava.string(stub.input->name), stub.method, joined(stub.parameters, javaArgument));
    }
    return {{mainFileName(request, className + ".java"),
             filled(templateText("STEMTest.java"),
                    {{"stem", stem},
                     {"heading", kJava.heading(request)},
                     {"class", className},
                     {"order", groups.size() == 1 ? "" : "@TestClassOrder(ClassOrderer.OrderAnnotation.class)\n"},
                     {"tests", javaClassBody(groups) + joined(parts, std::identity(), "")}})},
            kJava.adapter("STEMAdapter.java", stem, model, Casing::Camel),
            fromTemplate("STEMDriver.java", stem, {{"inputs", inputs}}),
            fromTemplate("PathfrontValues.java", stem),
            fromTemplate("STEMBridge.java", stem)};
}

} // namespace pathfront::inline formats::exporting
