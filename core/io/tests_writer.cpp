#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/tests_file.h"
#include "core/model/name_table.h"

#include <nlohmann/json.hpp>
#include <unordered_map>

namespace pathfront::inline io {
namespace {

void addIfSet(Json& object, const char* name, const std::string& text) {
    if (!text.empty()) {
        object[name] = text;
    }
}

template <typename Number>
void addIfSet(Json& object, const char* name, const std::optional<Number>& number) {
    if (number) {
        object[name] = *number;
    }
}

/// A field whose step has been removed goes with it.
void addForeign(Json& owner, const std::vector<ForeignField>& fields) {
    for (const ForeignField& field : fields) {
        const Json::json_pointer pointer(field.pointer);
        if (owner.contains(pointer.parent_pointer())) {
            appendField(owner[pointer.parent_pointer()], pointer.back(), parseJson(field.json));
        }
    }
}

Json withReaction(Json object, const Step& step) {
    object["fired"] = step.fired;
    Json& outputs = object["outputs"] = Json::array();
    for (const Output& output : step.outputs) {
        outputs.push_back({{"name", output.name}, {"args", jsonOf(Value{output.arguments})}});
        if (output.group > 0) {
            outputs.back()["unordered"] = output.group;
        }
    }
    object["state"] = step.state;
    return object;
}

/// Appends items between brackets, one a line.
template <typename Items, typename Print>
void appendLines(std::string& text, const Items& items, const std::string& indent, Print print) {
    const char* separator = "\n  ";
    text += '[';
    for (const auto& item : items) {
        text += std::exchange(separator, ",\n  ");
        text += indent;
        text += print(item);
    }
    text += items.empty() ? "]" : "\n" + indent + "]";
}

std::string printGoal(const Goal& goal) {
    Json object = {{"name", goal.name}, {"status", nameIn(kGoalStatusNames, goal.status)}};
    addIfSet(object, "reason", goal.reason);
    addIfSet(object, "criterion", goal.criterion);
    addIfSet(object, "fingerprint", goal.fingerprint);
    addForeign(object, goal.foreign);
    return printJson(object);
}

std::string printFault(const FaultRecord& fault) {
    Json object = {{"message", fault.message}};
    addIfSet(object, "transition", fault.transition);
    addIfSet(object, "invariant", fault.invariant);
    object["inputs"] = fault.inputs;
    addForeign(object, fault.foreign);
    return printJson(object);
}

std::string printMissedMutant(const MissedMutant& mutant) {
    Json object = {{"name", mutant.name}, {"status", nameIn(kWhyMissedNames, mutant.why)}};
    addIfSet(object, "reason", mutant.reason);
    return printJson(object);
}

Json jsonOfStep(const Step& step) {
    Json object = {{"input", step.input}, {"args", jsonOf(Value{step.arguments})}};
    for (const std::int64_t way : step.choices) {
        object["plannedWays"].push_back(way + 1);
    }
    return withReaction(std::move(object), step);
}

/// The tests of many fronts take the same few steps over and over, so each is printed once.
class StepLines {
public:
    const std::string& lineOf(const Step& step) {
        const std::hash<std::string> hash;
        auto& [known, line] = lines_[hash(step.fired.empty() ? step.input : step.fired.front()) ^ hash(step.state)];
        if (known == nullptr || !step.arguments.empty() || !isPlain(step) || *known != step) {
            known = &step;
            line = printJson(jsonOfStep(step));
        }
        return line;
    }

private:
    /// Equal numbers may be written in different ways, as 0.0 and -0.0 are.
    static bool isPlain(const Step& step) {
        return std::ranges::all_of(step.outputs, [](const Output& output) { return output.arguments.empty(); });
    }

    std::unordered_map<std::size_t, std::pair<const Step*, std::string>> lines_;
};

std::string printTest(const TestCase& test, StepLines& lines) {
    Json object = {{"name", test.name}};
    addIfSet(object, "id", test.id);
    addIfSet(object, "goal", test.goal);
    addIfSet(object, "target", test.target);
    addIfSet(object, "f1", test.f1);
    addIfSet(object, "f2", test.f2);
    addIfSet(object, "run", test.run);
    addIfSet(object, "evaluation", test.evaluation);
    addIfSet(object, "foundBy", test.foundBy);
    if (test.shortest) {
        object["shortest"] = true;
    }
    if (!test.tags.empty() && std::ranges::count(test.foreign, "/requirements", &ForeignField::pointer) == 0) {
        object["requirements"] = test.tags;
    }
    addIfSet(object, "note", test.note);
    if (test.trace.start != Step()) {
        object["start"] = withReaction(Json::object(), test.trace.start);
    }
    Json& steps = object["steps"] = Json::array();
    if (std::ranges::any_of(test.foreign,
                            [](const ForeignField& field) { return field.pointer.starts_with("/steps/"); })) {
        std::ranges::transform(test.trace.steps, std::back_inserter(steps), jsonOfStep);
    }
    addForeign(object, test.foreign);

    std::string text;
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
        text += text.empty() ? "{\n      " : name == "note" || value.is_structured() ? ",\n      " : ", ";
        text += printJson(name) + ": ";
        if (name == "steps" && value.empty()) {
            appendLines(text, test.trace.steps, "      ", std::bind_front(&StepLines::lineOf, &lines));
        } else if (name == "steps") {
            appendLines(text, value, "      ", printJson);
        } else {
            text += printJson(value);
        }
    }
    return text + "\n    }";
}

} // namespace

std::string printFaultFields(const TestSuite& suite) {
    // An older file may have given one of these names to a field of the user's own, which is kept.
    const auto isFree = [&](const char* pointer) {
        return std::ranges::count(suite.foreign, pointer, &ForeignField::pointer) == 0;
    };
    std::string text;
    if (!suite.invariants.empty() && isFree("/invariants")) {
        Json verdicts = Json::object();
        for (const InvariantVerdict& verdict : suite.invariants) {
            appendField(verdicts, verdict.name, nameIn(kInvariantStatusNames, verdict.status));
        }
        text += "  \"invariants\": " + printJson(verdicts) + ",\n";
    }
    if (!suite.fingerprint.empty() && isFree("/fingerprint")) {
        text += "  \"fingerprint\": " + printJson(suite.fingerprint) + ",\n";
    }
    if (suite.mutants && isFree("/caught") && isFree("/mutants")) {
        const std::optional<double> share = suite.mutants->share();
        text += "  \"caught\": " + (share ? printJson(*share) : "null") + ",\n";
        text += R"(  "mutants": {"caught": )" + std::to_string(suite.mutants->caught) + R"(, "fingerprint": )" +
                printJson(suite.mutants->fingerprint) + R"(, "missed": )";
        appendLines(text, suite.mutants->missed, "  ", printMissedMutant);
        text += "},\n";
    }
    if (suite.faults && isFree("/faults")) {
        text += "  \"faults\": ";
        appendLines(text, *suite.faults, "  ", printFault);
        text += ",\n";
    }
    return text;
}

std::string printTests(const TestSuite& suite) {
    Json head = {{"format", kTestsFormat}, {"version", kTestsVersion}};
    addIfSet(head, "model", suite.model);
    addIfSet(head, "command", suite.command);
    head["options"] = jsonOf(Value{suite.options});
    addIfSet(head, "seed", suite.seed);
    if (suite.cutShort) {
        head["cutShort"] = true;
    }
    addIfSet(head, "evaluations", suite.evaluations);
    addIfSet(head, "seconds", suite.seconds);
    const bool hasGuarantee =
        !suite.guarantee.empty() && std::ranges::none_of(suite.foreign, [](const ForeignField& field) {
            return field.pointer == "/guarantee" || field.pointer == "/guaranteeBasis";
        });
    if (hasGuarantee) {
        head["guarantee"] = suite.guarantee;
    }
    addForeign(head, suite.foreign);

    std::string text = "{\n";
    for (const auto& [name, value] : head.get_ref<const Json::object_t&>()) {
        text += "  " + printJson(name) + ": " + printJson(value) + ",\n";
    }
    text += printFaultFields(suite) + "  \"goals\": ";
    appendLines(text, suite.goals, "  ", printGoal);
    text += ",\n  \"tests\": ";
    StepLines lines;
    appendLines(text, suite.tests, "  ", [&](const TestCase& test) { return printTest(test, lines); });
    if (hasGuarantee) {
        text += ",\n  \"guaranteeBasis\": " +
                printJson({{"model", suite.guaranteeBasis.fingerprint}, {"tests", suite.guaranteeBasis.tests}});
    }
    text += "\n}\n";
    return text;
}

void saveTests(const QString& path, const TestSuite& suite) {
    writeFile(path, printTests(suite));
}

} // namespace pathfront::inline io
