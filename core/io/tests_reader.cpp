#include "core/generate/complete/guarantee.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/name_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace pathfront::inline io {
namespace {

using Pointer = Json::json_pointer;

/// A part of the document that knows where it is, and so can say what is wrong with it. It must not outlive its parent.
class Part {
public:
    explicit Part(const Json& json, const Part* parent = nullptr, std::string key = {})
        : json_(json), parent_(parent), key_(std::move(key)) {}

    [[noreturn]] void fail(std::string_view problem) const {
        throw InputError(fmt::format("{} {}", parent_ ? pointerFrom(nullptr).to_string() : "the file", problem));
    }

    std::optional<Part> find(const char* name) const {
        const auto found = object().find(name);
        return found == object().end() ? std::nullopt : std::optional(Part(found->second, this, name));
    }

    Part operator[](const char* name) const {
        std::optional<Part> found = find(name);
        if (!found) {
            fail(fmt::format("has no \"{}\"", name));
        }
        return *found;
    }

    /// Leaves `field` alone if there is no such part.
    template <typename T>
    void readIfThere(const char* name, T& field) const {
        if (const std::optional<Part> found = find(name); found && !found->json_.is_null()) {
            found->read(field);
        }
    }

    std::string text() const {
        expect(json_.is_string(), "a string");
        return json_.get<std::string>();
    }

    std::int64_t integer() const {
        expect(json_.is_number_integer() &&
                   (!json_.is_number_unsigned() || std::in_range<std::int64_t>(json_.get<std::uint64_t>())),
               "a whole number that fits in 64 bits");
        return json_.get<std::int64_t>();
    }

    std::int64_t count() const {
        expect(integer() >= 1 && std::in_range<int>(integer()), "a whole number, 1 or more");
        return integer();
    }

    /// Release 0.1.0 did not know the field, so a user may have put anything there. That is false.
    template <typename Read>
    bool readsAsOurs(const char* name, const Read& read) const {
        try {
            const std::optional<Part> found = find(name);
            if (found) {
                read(*found);
            }
            return found.has_value();
        } catch (const InputError&) {
            return false;
        }
    }

    void expectList() const { expect(json_.is_array(), "a list"); }

    template <typename Read>
    auto list(Read read) const {
        expectList();
        std::vector<std::invoke_result_t<Read, const Part&>> items;
        items.reserve(json_.size());
        for (const Json& item : json_) {
            items.push_back(std::invoke(read, Part(item, this, std::to_string(items.size()))));
        }
        return items;
    }

    Value value() const {
        switch (json_.type()) {
        case Json::value_t::boolean: return {json_.get<bool>()};
        case Json::value_t::number_integer:
        case Json::value_t::number_unsigned: return {integer()};
        case Json::value_t::number_float: return {json_.get<double>()};
        case Json::value_t::string: return {text()};
        case Json::value_t::array: return {list(&Part::value)};
        case Json::value_t::object: return {record()};
        default: fail("should be a value, not null");
        }
    }

    /// With `foreign`, fields that are no values of the language go there and are not refused.
    Value::Record record(std::vector<ForeignField>* foreign = nullptr) const {
        Value::Record fields;
        for (const auto& [name, json] : object()) {
            const Part field(json, this, name);
            try {
                Value value = field.value();
                fields.push_back({name, std::move(value)});
            } catch (const InputError&) {
                if (!foreign) {
                    throw;
                }
                foreign->push_back({field.pointerFrom(parent_).to_string(), printJson(json)});
            }
        }
        return fields;
    }

    void keepForeign(std::initializer_list<std::string_view> known, const Part& owner,
                     std::vector<ForeignField>& foreign) const {
        for (const auto& [name, json] : object()) {
            if (std::ranges::find(known, name) == known.end()) {
                foreign.push_back({(pointerFrom(&owner) / name).to_string(), printJson(json)});
            }
        }
    }

private:
    void expect(bool holds, std::string_view what) const {
        if (!holds) {
            fail(fmt::format("should be {}", what));
        }
    }

    const Json::object_t& object() const {
        expect(json_.is_object(), "an object");
        return json_.get_ref<const Json::object_t&>();
    }

    Pointer pointerFrom(const Part* owner) const {
        return this == owner || !parent_ ? Pointer() : parent_->pointerFrom(owner) / key_;
    }

    void read(std::string& field) const { field = text(); }

    void read(Value::Record& field) const { field = record(); }

    void read(Value::List& field) const { field = list(&Part::value); }

    void read(std::optional<std::int64_t>& field) const { field = integer(); }

    void read(std::optional<std::uint64_t>& field) const {
        expect(json_.is_number_unsigned(), "a whole number, 0 or more");
        field = json_.get<std::uint64_t>();
    }

    void read(std::optional<double>& field) const {
        expect(json_.is_number(), "a number");
        field = json_.get<double>();
    }

    void read(bool& field) const {
        expect(json_.is_boolean(), "true or false");
        field = json_.get<bool>();
    }

    const Json& json_;
    const Part* parent_;
    std::string key_;
};

Goal readGoal(const Part& part) {
    Goal goal{.name = part["name"].text()};
    const auto status = valueIn(kGoalStatusNames, part["status"].text());
    if (!status) {
        part["status"].fail(fmt::format("should be one of {}", fmt::join(namesIn(kGoalStatusNames), ", ")));
    }
    goal.status = *status;
    part.readIfThere("reason", goal.reason);
    part.readIfThere("criterion", goal.criterion);
    part.readIfThere("fingerprint", goal.fingerprint);
    part.keepForeign({"name", "status", "reason", "criterion", "fingerprint"}, part, goal.foreign);
    return goal;
}

FaultRecord readFault(const Part& part) {
    FaultRecord fault{.message = part["message"].text(), .inputs = part["inputs"].list(&Part::text)};
    part.readIfThere("transition", fault.transition);
    part.readIfThere("invariant", fault.invariant);
    part.keepForeign({"message", "transition", "invariant", "inputs"}, part, fault.foreign);
    return fault;
}

std::vector<InvariantVerdict> readInvariants(const Part& part) {
    std::vector<InvariantVerdict> verdicts;
    for (const NamedValue& field : part.record()) {
        const auto status = valueIn(kInvariantStatusNames, part[field.name.c_str()].text());
        if (!status) {
            part.fail("should have verdicts");
        }
        verdicts.push_back({field.name, *status});
    }
    return verdicts;
}

MutantTally readMutants(const Part& part) {
    const auto readMissed = [](const Part& item) {
        const auto why = valueIn(kWhyMissedNames, item["status"].text());
        if (!why) {
            item.fail("should have a status");
        }
        MissedMutant mutant{item["name"].text(), *why};
        item.readIfThere("reason", mutant.reason);
        return mutant;
    };
    return {
        static_cast<int>(std::clamp<std::int64_t>(part["caught"].integer(), 0, std::numeric_limits<int>::max() / 2)),
        part["missed"].list(readMissed), part["fingerprint"].text()};
}

/// What is not ours stays a foreign field.
template <typename Read>
void readIfOurs(const Part& owner, const std::string& name, std::vector<ForeignField>& foreign, const Read& read) {
    const auto field = std::ranges::find(foreign, "/" + name, &ForeignField::pointer);
    if (field != foreign.end() && owner.readsAsOurs(name.c_str(), read)) {
        foreign.erase(field);
    }
}

Step readReaction(const Part& part, const Part& test, std::vector<ForeignField>& foreign) {
    Step step;
    step.fired = part["fired"].list(&Part::text);
    step.outputs = part["outputs"].list([&](const Part& item) {
        Output output{.name = item["name"].text()};
        item.readIfThere("args", output.arguments);
        const auto isGroup = [&](const Part& group) { output.group = static_cast<int>(group.count()); };
        item.readsAsOurs("unordered", isGroup) ? item.keepForeign({"name", "args", "unordered"}, test, foreign)
                                               : item.keepForeign({"name", "args"}, test, foreign);
        return output;
    });
    step.state = part["state"].text();
    return step;
}

TestCase readTest(const Part& part) {
    TestCase test{.name = part["name"].text()};
    part.readIfThere("id", test.id);
    part.readIfThere("goal", test.goal);
    part.readIfThere("note", test.note);
    part.readIfThere("target", test.target);
    part.readIfThere("f1", test.f1);
    part.readIfThere("f2", test.f2);
    part.readIfThere("foundBy", test.foundBy);
    part.readIfThere("shortest", test.shortest);
    part.readIfThere("run", test.run);
    part.readIfThere("evaluation", test.evaluation);
    part.keepForeign({"name", "id", "goal", "note", "target", "f1", "f2", "run", "evaluation", "foundBy", "shortest",
                      "start", "steps"},
                     part, test.foreign);
    readIfOurs(part, "requirements", test.foreign, [&](const Part& tags) { test.tags = tags.list(&Part::text); });
    if (const std::optional<Part> start = part.find("start")) {
        test.trace.start = readReaction(*start, part, test.foreign);
        start->keepForeign({"fired", "outputs", "state"}, part, test.foreign);
    }
    test.trace.steps = part["steps"].list([&](const Part& item) {
        Step step = readReaction(item, part, test.foreign);
        step.input = item["input"].text();
        item.readIfThere("args", step.arguments);
        const auto isPlan = [&](const Part& ways) {
            step.choices = ways.list([](const Part& way) { return way.count() - 1; });
        };
        item.readsAsOurs("plannedWays", isPlan)
            ? item.keepForeign({"input", "args", "plannedWays", "fired", "outputs", "state"}, part, test.foreign)
            : item.keepForeign({"input", "args", "fired", "outputs", "state"}, part, test.foreign);
        return step;
    });
    if (test.id.empty()) {
        test.id = stableId(test.goal, test.trace);
    }
    return test;
}

void checkTestsHeader(const Json& json) {
    if (!json.is_object() || !json.contains("format") || json["format"] != std::string(kTestsFormat)) {
        throw InputError(fmt::format(R"(not a tests file: it has no "format": "{}")", kTestsFormat));
    }
    const Part root(json);
    const std::int64_t version = root["version"].integer();
    if (version > kTestsVersion) {
        throw InputError(
            fmt::format("a newer Pathfront wrote this file in version {} of the format; this one reads version {}",
                        version, kTestsVersion));
    }
    if (version < 1) {
        root["version"].fail("should be 1 or more");
    }
}

} // namespace

TestSuite parseTests(std::string_view text) {
    TestSuite suite;
    std::exception_ptr badTest; // is told only if the file is a tests file of a known version
    const Json none;
    const Part file(none);
    const Part tests(none, &file, "tests");
    const Json json = parseJsonInParts(text, "tests", [&](const Json& test) {
        try {
            suite.tests.push_back(readTest(Part(test, &tests, std::to_string(suite.tests.size()))));
        } catch (const InputError&) {
            badTest = badTest ? badTest : std::current_exception();
        }
    });
    checkTestsHeader(json);
    const Part root(json);
    root.readIfThere("model", suite.model);
    root.readIfThere("command", suite.command);
    root.readIfThere("seed", suite.seed);
    root.readIfThere("cutShort", suite.cutShort);
    root.readIfThere("evaluations", suite.evaluations);
    root.readIfThere("seconds", suite.seconds);
    if (const std::optional<Part> options = root.find("options")) {
        suite.options = options->record(&suite.foreign);
    }
    if (const std::optional<Part> goals = root.find("goals")) {
        suite.goals = goals->list(readGoal);
    }
    root["tests"].expectList();
    if (badTest) {
        std::rethrow_exception(badTest);
    }
    root.keepForeign({"format", "version", "model", "command", "options", "seed", "cutShort", "evaluations", "seconds",
                      "goals", "tests"},
                     root, suite.foreign);
    readIfOurs(root, "faults", suite.foreign, [&](const Part& part) { suite.faults = part.list(readFault); });
    readIfOurs(root, "invariants", suite.foreign, [&](const Part& part) { suite.invariants = readInvariants(part); });
    readIfOurs(root, "fingerprint", suite.foreign, [&](const Part& part) { suite.fingerprint = part.text(); });
    readIfOurs(root, "mutants", suite.foreign, [&](const Part& part) { suite.mutants = readMutants(part); });
    // The share follows from the counts.
    std::erase_if(suite.foreign,
                  [&](const ForeignField& field) { return suite.mutants && field.pointer == "/caught"; });
    readIfOurs(root, "guaranteeBasis", suite.foreign, [&](const Part& part) {
        suite.guaranteeBasis = {part["model"].text(), part["tests"].list(&Part::text)};
    });
    if (!suite.guaranteeBasis.tests.empty()) {
        readIfOurs(root, "guarantee", suite.foreign, [&](const Part& part) { suite.guarantee = part.text(); });
        dropLapsedGuarantee(suite);
    }
    return suite;
}

TestSuite loadTests(const QString& path) {
    const std::string text = readFile(path, kTestsFileBytes);
    try {
        return parseTests(text);
    } catch (const InputError& error) {
        throw error.inFile(path.toStdString());
    }
}

} // namespace pathfront::inline io
