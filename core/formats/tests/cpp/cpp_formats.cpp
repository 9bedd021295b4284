#include "core/formats/tests/code/code.h"
#include "core/formats/tests/cpp/cpp_text.h"
#include "core/formats/tests/templates.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace pathfront::inline formats::exporting {
namespace {

// This is no template file, since it compiles only after moc has run.
constexpr std::string_view kQtTests =
    R"code(// Written by Pathfront. The next export replaces this file; your part is in @stem@_adapter.h.
@heading@
#include "@stem@_driver.h"

#include <QTest>

namespace pathfront_values {

inline char* toString(const Reply& step) {
    return qstrdup(describe(step).c_str());
}

} // namespace pathfront_values

namespace @stem@_tests {

class @class@ : public QObject {
    Q_OBJECT

private Q_SLOTS:
@slots@};
@tests@
} // namespace @stem@_tests

QTEST_GUILESS_MAIN(@stem@_tests::@class@)

#include "@moc@.moc"
)code";

constexpr std::string_view kCppToAToken = R"code(
// @why@
static void seeAToken() {
    if (Driver::hasSeenAToken()) {
        return;
    }
    Driver system;
@steps@}
)code";

std::string cppString(std::string_view text) {
    const std::string quoted = cppQuoted(text);
    return text.find('\0') == std::string_view::npos ? quoted : fmt::format("std::string({}, {})", quoted, text.size());
}

/// A parameter's type, and the member of a Value that has it.
std::pair<std::string, std::string> cppType(const Type& type) {
    switch (shapeOf(type)) {
    case Type::Kind::Bool: return {"bool", ".truth"};
    case Type::Kind::Int: return {"std::int64_t", ".integer"};
    case Type::Kind::Real: return {"double", ".real"};
    case Type::Kind::Array: return {"const std::vector<Value>&", ".items"};
    case Type::Kind::Unknown:
    case Type::Kind::Record: return {"const Value&", ""};
    default: return {"const std::string&", ".text"};
    }
}

std::string cppParameter(const Stub::Parameter& parameter) {
    return fmt::format("[[maybe_unused]] {} {}", cppType(parameter.type).first, parameter.name);
}

std::string cppArgument(const Stub::Parameter& parameter) {
    return fmt::format("arguments[{}]{}", parameter.index, cppType(parameter.type).second);
}

constexpr Language kCpp = {
    .string = cppString,
    .integer = cppInteger,
    .comment = cppComment,
    .truths = {"false", "true"},
    .list = "list(@items@)",
    .record = "record({@items@})",
    .field = [](const std::string& name, const std::string& value) { return "{" + name + ", " + value + "}"; },
    .statement = "    @code@;\n",
    .parameter = cppParameter,
    .stub = "    Outputs @method@(@parameters@) {\n"
            "        throw std::logic_error(\"fill in @method@ in @stem@_adapter.h\");\n    }\n"};

struct CppFramework {
    const char* file;
    std::string_view pattern;
    const char* opening;  ///< of a test, with @class@ and @name@
    const char* check;    ///< see Language::steps
    const char* mismatch; ///< fails if the driver has seen one
    Framework tests;
};

/// Statements that only note a mismatch, in the driver. Many go into functions that are added to `parts`.
std::string cppVerifying(const Trace& trace, const MachineRef& machine, const std::string& name, std::string& parts) {
    constexpr std::size_t kLongestPart = 8000;
    const std::vector<std::string> pieces =
        packed(kCpp.steps(trace, machine, "system.verify(@call@, @reply@@because@)", ""), kLongestPart);
    if (pieces.size() == 1) {
        return pieces.front();
    }
    std::string body;
    int number = 0;
    for (const std::string& part : pieces) {
        parts += fmt::format("\nstatic void {}_part{}(Driver& system) {{\n{}}}\n", name, ++number, part);
        body += fmt::format("    {}_part{}(system);\n", name, number);
    }
    return body;
}

std::string cppBody(const CodedTest& test, const MachineRef& machine, const CppFramework& framework,
                    const std::string& leaving, std::string& parts) {
    constexpr std::size_t kMostAssertions = 200;
    if (test.trace == nullptr) {
        return test.ending;
    }
    const Trace& trace = *test.trace;
    return fmt::format("{}{}    Driver system;\n{}{}", test.tagging, test.needsAToken ? "    seeAToken();\n" : "",
                       trace.steps.size() + 1 > kMostAssertions
                           ? cppVerifying(trace, machine, test.name, parts) + "    " + framework.mismatch + "\n" +
                                 (machine->model().choices.empty() ? "" : leaving)
                           : joined(kCpp.steps(trace, machine, framework.check, leaving), std::identity(), ""),
                       test.ending);
}

ExportedFiles makeCpp(const ExportRequest& request, const CppFramework& framework) {
    const Model& model = request.machine->model();
    const std::string stem = adapterStemOf(request, Casing::Snake);
    const std::string file =
        mainFileName(request, filled(framework.file, {{"stem", identifier(request.modelName, Casing::Snake)}}));
    const std::string className = testClassName(request);
    const CodedSuite suite(request, kCpp, framework.tests, "");
    std::string tests;
    std::string parts;
    if (suite.toAToken) {
        const std::string steps = cppVerifying(*suite.toAToken, request.machine, "seeAToken", parts);
        parts += filled(kCppToAToken, {{"why", kWhyToAToken}, {"steps", steps}});
    }
    for (const CodedTest& test : suite.tests) {
        tests += fmt::format("\n{}{} {{\n{}}}\n", test.remarks,
                             filled(framework.opening, {{"class", className}, {"name", test.name}}),
                             cppBody(test, request.machine, framework, suite.leaving, parts));
    }
    std::string inputs;
    for (const Stub& stub : stubsOf(model, Casing::Camel)) {
        inputs += fmt::format("        if (input == {} && arguments.size() == {}) {{\n"
                              "            return adapter_.{}({});\n        }}\n",
                              cppString(stub.input->name), stub.parameters.size(), stub.method,
                              joined(stub.parameters, cppArgument));
    }
    const auto slot = [](const CodedTest& test) { return "    void " + test.name + "();\n"; };
    return {{file, filled(framework.pattern,
                          {{"stem", stem},
                           {"heading", kCpp.heading(request)},
                           {"class", className},
                           {"moc", oneLine(QFileInfo(QString::fromStdString(file)).completeBaseName().toStdString())},
                           {"slots", joined(suite.tests, slot, "")},
                           {"tests", parts + tests}})},
            kCpp.adapter("STEM_adapter.h", stem, model, Casing::Camel),
            fromTemplate("STEM_driver.h", stem, {{"inputs", inputs}}),
            fromTemplate("pathfront_values.h", stem),
            fromTemplate("STEM_bridge.cpp", stem)};
}

} // namespace

ExportedFiles makeGoogleTest(const ExportRequest& request) {
    return makeCpp(request, {"@stem@_test.cpp",
                             templateText("STEM_test.cpp"),
                             "TEST(@class@, @name@)",
                             "ASSERT_EQ(@call@, @reply@@because@)",
                             "ASSERT_EQ(system.mismatch(), \"\");",
                             {Casing::Pascal, "", "system.gaveState()", "system.followsThePlan()",
                              "    ASSERT_TRUE(@compared@)\n        << @why@;\n",
                              "    if (!@compared@) {\n        GTEST_SKIP() << @why@;\n    }\n",
                              "    RecordProperty(\"requirements\", @tags@);\n"}});
}

ExportedFiles makeQtTest(const ExportRequest& request) {
    return makeCpp(request, {"tst_@stem@.cpp",
                             kQtTests,
                             "void @class@::@name@()",
                             "QCOMPARE(@call@, @reply@@because@)",
                             "QVERIFY2(system.mismatch().empty(), system.mismatch().c_str());",
                             {Casing::Camel, "test", "system.gaveState()", "system.followsThePlan()",
                              "    QVERIFY2(@compared@,\n             @why@);\n",
                              "    if (!@compared@) {\n        QSKIP(@why@);\n    }\n"}});
}

} // namespace pathfront::inline formats::exporting
