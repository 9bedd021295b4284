#include "core/system/results.h"

#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

namespace pathfront::inline system {
namespace {

std::string contrastOf(const RunFailure& failure, const Trace& trace) {
    return fmt::format("At {}:\n  expected: {}\n  actual:   {}\n{}", placeOf(failure, trace), failure.expected,
                       failure.actual, failure.advice.empty() ? "" : "  " + failure.advice + "\n");
}

std::string inputsInWords(const Trace& trace) {
    const auto print = [](const Step& step) { return printCall(step.input, step.arguments); };
    return fmt::to_string(fmt::join(std::views::transform(trace.steps, print), " "));
}

} // namespace

RunOutcome outcomeOf(std::span<const TestResult> results) {
    using enum TestResult::Verdict;
    if (countOf(results, Failed) + countOf(results, Stale) > 0) {
        return RunOutcome::Failed;
    }
    if (countOf(results, NotRun) > 0) {
        return RunOutcome::Incomplete;
    }
    return countOf(results, Passed) > 0 ? RunOutcome::Passed : RunOutcome::Inconclusive;
}

std::size_t countOf(std::span<const TestResult> results, TestResult::Verdict verdict) {
    return std::ranges::count(results, verdict, &TestResult::verdict);
}

std::string summaryOf(std::span<const TestResult> results, std::size_t modelFaults) {
    std::vector<std::string> parts;
    for (const auto& [verdict, name] : kRunVerdictNames) {
        if (const std::size_t count = countOf(results, verdict); count > 0) {
            parts.push_back(fmt::format("{} {}", count, name));
            const auto departed = std::ranges::count_if(results, [wanted = verdict](const TestResult& result) {
                return result.verdict == wanted && !result.departure.empty();
            });
            parts.back() += departed > 0 ? fmt::format(" ({} without reaching the goal)", departed) : "";
        }
    }
    const bool isBlind = !results.empty() && outcomeOf(results) == RunOutcome::Inconclusive;
    return fmt::format("{}{}{}", fmt::join(parts, ", "),
                       modelFaults > 0 ? "; " + counted(modelFaults, "model fault") : "",
                       !isBlind                            ? ""
                       : results.front().departure.empty() ? "; nothing was compared, so the system was not checked"
                                                           : "; the system was not checked");
}

std::string placeOf(const RunFailure& failure, const Trace& trace) {
    if (failure.step == 0) {
        return "the reset";
    }
    const Step& step = trace.steps[failure.step - 1];
    return fmt::format("step {}, {}", failure.step, printCall(step.input, step.arguments));
}

std::string explanationOf(const TestResult& result) {
    if (result.verdict == TestResult::Verdict::Stale) {
        return fmt::format("The model no longer agrees with this test, so it was not run. {}\n"
                           "Use 'pathfront-cli repair' or the workbench, or make the tests again.\n",
                           result.staleness);
    }
    if (result.verdict == TestResult::Verdict::Inconclusive && result.departure.empty()) {
        return fmt::format("{}\nHave the adapter give the state, or go on until the model gives an output.\n",
                           kWhyInconclusive);
    }
    if (!result.departure.empty()) {
        return fmt::format("No reply was wrong, but the goal was not reached. {}\n", result.departure);
    }
    std::string text = result.failure ? contrastOf(*result.failure, result.trace) : "";
    if (const auto& shrunk = result.shrunk) {
        text += fmt::format("Shrunk to {}{}: {}\n{}", counted(shrunk->trace.steps.size(), "input"),
                            shrunk->cutShort ? " (cut short)" : "", inputsInWords(shrunk->trace),
                            contrastOf(shrunk->failure, shrunk->trace));
    }
    if (result.flaky) {
        text += "Flaky: the same inputs do not always fail alike. Does a reset leave something behind?\n";
    }
    return text;
}

TestCase shrunkTestOf(const TestResult& result) {
    const Trace& trace = result.shrunk ? result.shrunk->trace : result.trace;
    const RunFailure& failure = result.shrunk ? result.shrunk->failure : *result.failure;
    return {.id = stableId("", trace),
            .name = result.name + (result.shrunk ? " shrunk" : ""),
            .note = fmt::format("Failed at {}: {}", placeOf(failure, trace), failure.actual),
            .trace = trace};
}

} // namespace pathfront::inline system
