#include "core/generate/suites/repair.h"

#include "core/engine/own_records.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace pathfront::inline generate {
namespace {

/// Unknown fields of a step stay with that step, and go if it goes.
std::vector<ForeignField> carriedOver(const std::vector<ForeignField>& fields, const RepairedSteps& repairedSteps) {
    constexpr std::string_view kSteps = "/steps/";
    std::map<std::size_t, std::size_t> places;
    for (std::size_t place = 0; place < repairedSteps.size(); ++place) {
        if (repairedSteps[place].old) {
            places.emplace(*repairedSteps[place].old, place);
        }
    }
    std::vector<ForeignField> kept;
    for (const ForeignField& field : fields) {
        if (!field.pointer.starts_with(kSteps)) {
            kept.push_back(field);
            continue;
        }
        std::size_t step = 0;
        const char* text = field.pointer.c_str();
        const char* rest = std::from_chars(text + kSteps.size(), text + field.pointer.size(), step).ptr;
        if (const auto place = places.find(step); place != places.end()) {
            kept.push_back({fmt::format("{}{}{}", kSteps, place->second, rest), field.json});
        }
    }
    return kept;
}

/// The new inputs with the old results, which is a changed test wherever those differ from the model's.
TestCase withInputsOf(const RepairedSteps& repairedSteps, const TestCase& old) {
    TestCase test{.id = old.id,
                  .name = old.name,
                  .goal = old.goal,
                  .note = old.note,
                  .target = old.target,
                  .trace = {.start = old.trace.start},
                  .foreign = carriedOver(old.foreign, repairedSteps)};
    for (const RepairedStep& step : repairedSteps) {
        Step& kept = test.trace.steps.emplace_back(step.old ? step.expected : step.now);
        kept.input = step.now.input;
        kept.arguments = step.now.arguments;
    }
    return test;
}

std::vector<StepChange> changesOf(const Trace& old, const Step& start, const RepairedSteps& repairedSteps) {
    using enum StepChange::Kind;
    std::vector<StepChange> changes = newResults({.start = old.start}, {.start = start});
    int next = 0;
    const auto removeUpTo = [&](std::size_t end) {
        for (; std::cmp_less(next, end); ++next) {
            changes.push_back({RemovedInput, next + 1, old.steps[next], std::nullopt});
        }
    };
    for (const RepairedStep& step : repairedSteps) {
        if (!step.old) {
            changes.push_back({AddedInput, next + 1, std::nullopt, step.now});
            continue;
        }
        removeUpTo(*step.old);
        Step expected = step.expected;
        const Step& before = old.steps[next++];
        if (!step.keepsInput) {
            expected.input = step.now.input;
            expected.arguments = step.now.arguments;
            changes.push_back({ChangedInput, next, before, expected});
        }
        if (!hasSameResult(expected, step.now)) {
            changes.push_back({NewResult, next, expected, step.now});
        }
    }
    removeUpTo(old.steps.size());
    return changes;
}

void addTokens(const Value& value, std::set<std::int64_t>& tokens) {
    if (const auto token = tokenOf(value)) {
        tokens.insert(*token);
    } else if (const auto* items = value.as<Value::List>()) {
        std::ranges::for_each(*items, [&](const Value& item) { addTokens(item, tokens); });
    } else if (const auto* fields = value.as<Value::Record>()) {
        std::ranges::for_each(*fields, [&](const NamedValue& field) { addTokens(field.value, tokens); });
    }
}

std::set<std::int64_t> tokensSentBy(const Step& step) {
    std::set<std::int64_t> tokens;
    addTokens({step.arguments}, tokens);
    return tokens;
}

bool isNewResult(const StepChange& change) {
    return change.kind == StepChange::Kind::NewResult;
}

/// What is repaired after such a change makes sense only once it is accepted. An added input's outputs are new results.
bool changesCourse(const StepChange& change) {
    // To expect the same of another token, such as a forged one, is to test something else.
    if (change.kind == StepChange::Kind::ChangedInput && tokensSentBy(*change.before) != tokensSentBy(*change.after)) {
        return true;
    }
    if (!change.before) {
        return !change.after->outputs.empty();
    }
    return !change.after || (!change.before->state.empty() && change.before->state != change.after->state);
}

std::string obstacleTo(const TestCase& old, const TestCase& proposed) {
    if (proposed.trace.fault) {
        return "The model faults before its first input.";
    }
    if (fires(old.trace, old.target) && !fires(proposed.trace, proposed.target)) {
        return fmt::format("No way was found to its target {}.", old.target);
    }
    return proposed.trace.steps.empty() && !old.trace.steps.empty() ? "None of its inputs can be kept." : "";
}

} // namespace

std::string stepInWords(const std::optional<Step>& step) {
    if (!step) {
        return {};
    }
    std::string words = step->input.empty() ? outputsInWords(*step) : printCall(step->input, step->arguments);
    words += step->input.empty() || step->outputs.empty() ? "" : " / " + outputsInWords(*step);
    return step->state.empty() ? words : words + " -> " + printState(step->state);
}

std::vector<StepChange> newResults(const Trace& expected, const Trace& now) {
    std::vector<StepChange> changes;
    for (int number = 0; number <= std::min(std::ssize(expected.steps), std::ssize(now.steps)); ++number) {
        const Step& before = number == 0 ? expected.start : expected.steps[number - 1];
        const Step& after = number == 0 ? now.start : now.steps[number - 1];
        if (!hasSameResult(before, after)) {
            changes.push_back({StepChange::Kind::NewResult, number, before, after});
        }
    }
    return changes;
}

Repairer::Repairer(const MachineRef& machine, std::span<const TestCase> suite, std::stop_token stop)
    : machine_(machine), stop_(std::move(stop)), repairer_(machine, suite, stop_) {}

Repair Repairer::repair(TestCase test) {
    test.trace = withOwnRecordsMarked(std::move(test.trace), machine_->model());
    Repair result{.mended = test};
    const Replay replayed = replay(machine_, test);
    if (replayed.status == Replay::Status::Unchanged || !replayed.now) {
        return result;
    }
    const RepairedSteps repairedSteps = repairer_.repairInputs(test);
    if (stop_.stop_requested()) {
        return result;
    }
    TestCase mended = withInputsOf(repairedSteps, test);
    TestCase proposed = accepted(machine_, mended);
    std::vector<StepChange> changes = changesOf(test.trace, proposed.trace.start, repairedSteps);
    const std::string obstacle = obstacleTo(test, proposed);
    const bool keepsCourse = obstacle.empty() && std::ranges::none_of(changes, changesCourse);
    const bool onlyResults = !changes.empty() && std::ranges::all_of(changes, isNewResult);
    if (replayed.status == Replay::Status::Changed && (!keepsCourse || onlyResults || changes.empty())) {
        result.proposed = accepted(machine_, test);
        result.changes = newResults(test.trace, *replayed.now);
    } else if (!obstacle.empty()) {
        result.obstacle = obstacle;
    } else if (!keepsCourse || onlyResults) {
        result.proposed = std::move(proposed);
        result.changes = std::move(changes);
    } else {
        for (StepChange& change : changes) {
            change.waits = isNewResult(change);
        }
        if (std::ranges::any_of(changes, isNewResult)) {
            const Replay again = replay(machine_, mended);
            result.mended = withCurrentNames(std::move(mended), again);
            result.proposed = std::move(proposed);
        } else {
            result.mended = std::move(proposed);
        }
        result.changes = std::move(changes);
    }
    return result;
}

} // namespace pathfront::inline generate
