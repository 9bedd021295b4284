#include "core/formats/tests/code/code.h"

#include "core/engine/other_replies.h"
#include "core/formats/tests/templates.h"
#include "core/generate/suites/first_token.h"
#include "core/generate/suites/replay.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <QFileInfo>

namespace pathfront::inline formats::exporting {
namespace {

std::string signatureOf(const Signal& signal) {
    const std::string parameters = joined(signal.declaredParameters(), [](const Field& field) {
        return field.name + (field.reusable ? ": reusable " : ": ") + field.type->name;
    });
    return oneLine(printName(signal.name) + (parameters.empty() ? "" : "(" + parameters + ")"));
}

/// Comment lines that list what the adapter's methods may return.
std::string outputsHelp(const Model& model, const Language& language) {
    std::string text;
    const auto add = [&](const std::string& line) { text += language.comment(line) + "\n"; };
    if (model.tokensIssued) {
        add("A token is whatever your system gives, such as a string or a number. It comes back unchanged.");
    }
    add(model.outputs.empty() ? "The model has no outputs." : "The model's outputs:");
    for (const Signal& output : model.outputs) {
        add("- " + signatureOf(output));
    }
    return text;
}

bool expectsAState(const Trace& trace) {
    return !trace.start.state.empty() ||
           std::ranges::any_of(trace.steps, [](const Step& step) { return !step.state.empty(); });
}

/// How many values in it match more than one of the system's.
int unknownsIn(const std::vector<TypedValue>& values, const TokenChanges& news) {
    int count = 0;
    for (const TypedValue& typed : values) {
        if (const auto number = typed.token()) {
            count += *number <= kNeverIssued || news.issued.contains(*number) ? 1 : 0;
        } else {
            count += typed.isAnything() ? 1 : unknownsIn(typed.parts(), news);
        }
    }
    return count;
}

} // namespace

std::string replyAsACall(const std::string& state, const std::string& outputs) {
    return "reply(" + state + (outputs.empty() ? "" : ", ") + outputs + ")";
}

Type::Kind shapeOf(const Type& type) {
    if (type.isToken()) {
        return Type::Kind::Unknown;
    }
    return type.isList() && !isKeyedByName(type) ? Type::Kind::Array : type.kind;
}

std::string Language::literal(const TypedValue& typed, const TokenChanges& news) const {
    const Value& value = *typed.value;
    if (const auto number = typed.token()) {
        const auto place = news.issued.find(*number);
        return "system.token(" + integer(*number) + (place == news.issued.end() ? "" : ", " + string(place->second)) +
               ")";
    }
    if (typed.isAnything()) {
        return "system.anything()";
    }
    if (value.as<Value::List>() != nullptr && !typed.hasFields()) {
        const auto print = [&](const TypedValue& item) { return literal(item, news); };
        return filled(list, {{"items", joined(typed.parts(), print)}});
    }
    if (typed.hasFields()) {
        const auto print = [&](const TypedValue& part) { return field(string(part.name), literal(part, news)); };
        return filled(record, {{"items", joined(typed.parts(), print)}});
    }
    if (const auto* text = value.as<std::string>()) {
        return string(*text);
    }
    if (const auto* number = value.as<std::int64_t>()) {
        return integer(*number);
    }
    if (const auto* number = value.as<double>(); number != nullptr && real != nullptr) {
        return real(*number);
    }
    const auto* truth = value.as<bool>();
    return truth != nullptr ? truths[*truth ? 1 : 0] : printValue(value);
}

std::string Language::literal(const AllowedReply& allowed, const Model& model) const {
    const auto printOutput = [&](const Output& given) {
        std::string items = string(given.name);
        for (const TypedValue& typed : typedArguments(given, model)) {
            items += ", " + literal(typed, allowed.news);
        }
        return output(items, given.arguments.empty());
    };
    const auto printRun = [&](std::span<const Output> run) {
        if (run.size() == 1) {
            return printOutput(run.front());
        }
        // A driver pairs them in this order, and seldom has to go back if those that match least come first.
        std::vector<Output> sorted(run.begin(), run.end());
        std::ranges::stable_sort(
            sorted, {}, [&](const Output& given) { return unknownsIn(typedArguments(given, model), allowed.news); });
        return filled(anyOrder, {{"items", joined(sorted, printOutput)}});
    };
    return reply(string(allowed.step.state), joined(runsOf(allowed.step.outputs), printRun));
}

std::string Language::release(const TokenChanges& news) const {
    std::string code;
    if (!news.released.empty()) {
        code = filled(statement, {{"code", "system.release(" + joined(news.released, integer) + ")"}});
    }
    for (const auto& [wrong, other] : news.avoided) {
        code += filled(statement, {{"code", "system.avoid(" + integer(wrong) + ", " + integer(other) + ")"}});
    }
    return code;
}

std::string Language::remarks(const TestCase& test, std::string_view indent) const {
    std::string text;
    const auto add = [&](const std::string& line) { text.append(indent).append(comment(line)).append("\n"); };
    add("Test: " + oneLine(test.name));
    if (!test.goal.empty()) {
        add("Goal: " + oneLine(test.goal));
    }
    if (!test.tags.empty()) {
        add("Requirements: " + oneLine(joined(test.tags, std::identity())));
    }
    for (const std::string& line : linesOf(test.note)) {
        add("Note: " + line);
    }
    return text;
}

std::string Language::heading(const ExportRequest& request) const {
    return comment("Model: " + oneLine(request.title())) + "\n";
}

ExportedFile Language::adapter(std::string_view name, const std::string& stem, const Model& model,
                               Casing casing) const {
    constexpr const char* kWait =
        "Moves your system's clock on by some milliseconds. With a fake clock, no test sleeps.";
    std::string methods;
    for (const Stub& each : stubsOf(model, casing)) {
        std::string parameters = receiver;
        for (const Stub::Parameter& next : each.parameters) {
            parameters += (parameters.empty() ? "" : ", ") + parameter(next);
        }
        const bool waits = model.wait == each.input - model.inputs.data();
        methods += std::string("\n") + indent + comment(waits ? kWait : "input " + signatureOf(*each.input)) + "\n" +
                   filled(stub, {{"method", each.method}, {"parameters", parameters}, {"stem", stem}});
    }
    return fromTemplate(name, stem, {{"outputs", outputsHelp(model, *this)}, {"stubs", methods}});
}

std::vector<Stub> stubsOf(const Model& model, Casing casing) {
    std::vector<Stub> stubs;
    for (std::string& method : identifiers(namesOf(model.inputs), casing, "on")) {
        const Signal& input = model.inputs[stubs.size()];
        std::vector<Stub::Parameter> parameters;
        std::vector<std::string> names = namesOf(input.parameters);
        names.resize(input.declaredParameters().size());
        for (std::string& name : identifiers(names, casing)) {
            parameters.push_back({*input.parameters[parameters.size()].type, std::move(name), parameters.size()});
        }
        stubs.push_back({&input, std::move(method), std::move(parameters)});
    }
    return stubs;
}

std::string adapterStemOf(const ExportRequest& request, Casing casing) {
    return request.adapterStem.empty() ? identifier(request.modelName, casing) : request.adapterStem;
}

std::string testClassName(const ExportRequest& request) {
    const std::string name =
        identifier(QFileInfo(QString::fromStdString(mainFileName(request, request.modelName))).baseName().toStdString(),
                   Casing::Pascal);
    return (name.ends_with("Test") && name != "Test" && name != "QTest") || name.ends_with("Tests") ? name
                                                                                                    : name + "Test";
}

std::vector<std::string> Language::steps(const Trace& trace, const MachineRef& machine, std::string_view check,
                                         const std::optional<std::string>& leaving) const {
    const Model& model = machine->model();
    std::vector<std::string> lines;
    for (std::vector<AllowedReply>& replies : allowedRepliesOf(machine, trace)) {
        replies.resize(leaving ? replies.size() : 1);
        const auto& [step, news] = replies.front();
        std::string call = "system.send(" + string(step.input);
        for (const TypedValue& typed : typedArguments(step, model)) {
            call += ", " + (argument != nullptr ? argument(typed.name, literal(typed)) : literal(typed));
        }
        const bool isOnlyOne = replies.size() == 1 && runsOf(step.outputs).size() == step.outputs.size();
        const std::string expected = joined(replies, [&](const AllowedReply& each) { return literal(each, model); });
        const std::string advice = adviceOnSilence(step, model);
        const std::string code = filled(check, {{"call", lines.empty() ? "system.reset()" : call + ")"},
                                                {"reply", isOnlyOne ? expected : "system.allowed(" + expected + ")"},
                                                {"message", advice.empty() ? "" : ", " + string(advice)},
                                                {"because", advice.empty() ? "" : ".because(" + string(advice) + ")"}});
        lines.push_back(release(news) + filled(statement, {{"code", code}}) +
                        (replies.size() > 1 ? leaving.value_or("") : ""));
    }
    return lines;
}

// As in `run`, a test that compared nothing never passes, and it fails only if no other can have compared anything.
CodedSuite::CodedSuite(const ExportRequest& request, const Language& language, const Framework& framework,
                       std::string_view indentOfRemarks) {
    const std::vector<TestCase>& cases = request.suite.tests;
    const auto unless = [&](const char* pattern, const char* compared, const char* why) {
        return filled(pattern, {{"compared", compared}, {"why", language.string(why)}});
    };
    leaving = unless(framework.skip, framework.followsThePlan,
                     "The system gave another reply that the model allows, so the test did not reach its goal.");
    if (cases.empty()) {
        tests.push_back({.name = identifier("there are no tests", framework.casing, framework.prefix),
                         .ending = unless(framework.fail, language.truths[0], kNoTests)});
    }
    const bool allAreSilent = std::ranges::all_of(cases, expectsNoOutput, &TestCase::trace);
    for (std::string& name : identifiers(namesOf(cases), framework.casing, framework.prefix)) {
        const TestCase& test = cases[tests.size()];
        tests.push_back({std::move(name), language.remarks(test, indentOfRemarks), &test.trace,
                         sendsATokenFirst(request.machine, test.trace)});
        if (!test.tags.empty()) {
            tests.back().tagging =
                filled(framework.tag, {{"tags", language.string(joined(test.tags, std::identity(), " "))}});
        }
        if (const std::size_t count = inputsThatMayBeSent(request.machine, test.trace);
            count < test.trace.steps.size()) {
            shortened.push_back(test.trace);
            shortened.back().steps.resize(count);
            tests.back().trace = &shortened.back();
            tests.back().ending = unless(framework.skip, language.truths[0],
                                         "The system may have made a choice that does not allow the next input, so the "
                                         "test did not reach its goal.");
        } else if (expectsNoOutput(test.trace)) {
            tests.back().ending =
                unless(allAreSilent ? framework.fail : framework.skip,
                       expectsAState(test.trace) ? framework.gaveState : language.truths[0],
                       "Inconclusive: nothing was compared, as no output is expected and the adapter gave no state.");
        }
    }
    if (std::ranges::any_of(tests, &CodedTest::needsAToken)) {
        toAToken = traceToAToken(request.machine, cases, {});
    }
    for (CodedTest& test : tests) {
        test.needsAToken = test.needsAToken && toAToken;
    }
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

} // namespace pathfront::inline formats::exporting
