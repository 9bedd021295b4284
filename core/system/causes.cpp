#include "core/system/causes.h"

#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <set>

namespace pathfront::inline system {
namespace {

std::string_view troubleInWords(RunFailure::Kind kind) {
    switch (kind) {
    case RunFailure::Kind::Outputs: return "wrong outputs";
    case RunFailure::Kind::State: return "a wrong state";
    case RunFailure::Kind::Error: return "an error";
    case RunFailure::Kind::Ended: return "a crash";
    case RunFailure::Kind::Timeout: return "no reply";
    case RunFailure::Kind::Flood: return "too much text";
    case RunFailure::Kind::Nonsense: return "a line that is no reply";
    case RunFailure::Kind::NoProgram: break;
    }
    return "no adapter";
}

bool isFullyShrunk(const TestResult& result) {
    return result.shrunk && !result.shrunk->cutShort && !result.flaky;
}

/// Transitions that answer one input with the same outputs are often one piece of the system.
bool endAlike(const ShrunkFailure& a, const ShrunkFailure& b) {
    const Step& one = a.trace.steps.back();
    const Step& other = b.trace.steps.back();
    return a.failure.kind == b.failure.kind && one.input == other.input && !one.outputs.empty() &&
           std::ranges::equal(one.outputs, other.outputs, {}, &Output::name, &Output::name);
}

std::set<std::string> inputsNeededBy(const TestResult& result) {
    const auto inputs = std::views::transform(result.shrunk->trace.steps, &Step::input);
    return {inputs.begin(), inputs.end()};
}

} // namespace

std::string symptomOf(const Trace& trace, const RunFailure& failure) {
    if (failure.step == 0) {
        return fmt::format("{} at the reset", troubleInWords(failure.kind));
    }
    const Step& step = trace.steps[failure.step - 1];
    const std::string input = printName(step.input);
    std::vector<std::string> fired;
    for (const std::string& name : step.fired) {
        if (std::string printed = printName(name); std::ranges::count(fired, printed) == 0) {
            fired.push_back(std::move(printed));
        }
    }
    const std::string where = fired.empty()                 ? " in " + printState(step.state)
                              : fired == std::vector{input} ? ""
                                                            : fmt::format(" ({})", fmt::join(fired, ", "));
    return fmt::format("{} after {}{}", troubleInWords(failure.kind), input, where);
}

std::string symptomOf(const TestResult& result) {
    return result.shrunk ? symptomOf(result.shrunk->trace, result.shrunk->failure)
                         : symptomOf(result.trace, *result.failure);
}

bool shareACause(const TestResult& a, const TestResult& b) {
    const bool showAlike = symptomOf(a) == symptomOf(b);
    if (!isFullyShrunk(a) || !isFullyShrunk(b)) {
        return showAlike;
    }
    return (showAlike || endAlike(*a.shrunk, *b.shrunk)) && inputsNeededBy(a) == inputsNeededBy(b);
}

bool isPlainer(const TestResult& a, const TestResult& b) {
    const auto rank = [](const TestResult& result) {
        return std::pair(!isFullyShrunk(result), result.shrunk ? result.shrunk->failure.step : result.failure->step);
    };
    return rank(a) < rank(b);
}

bool isWorthKeeping(const TestResult& result, bool isWalk) {
    return result.shrunk || (isWalk && result.failure && result.failure->step > 0);
}

void numberCauses(std::span<TestResult> results) {
    std::vector<const TestResult*> plainest; // of each cause
    for (TestResult& result : results) {
        if (!result.failure) {
            continue;
        }
        const auto same =
            std::ranges::find_if(plainest, [&](const TestResult* other) { return shareACause(result, *other); });
        result.cause = static_cast<int>(same - plainest.begin()) + 1;
        if (same == plainest.end()) {
            plainest.push_back(&result);
        } else if (isPlainer(result, **same)) {
            *same = &result;
        }
    }
}

std::vector<Cause> causesOf(std::span<const TestResult> results) {
    std::vector<Cause> causes;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (const auto number = static_cast<std::size_t>(results[i].cause); number > 0) {
            causes.resize(std::max(causes.size(), number));
            Cause& cause = causes[number - 1];
            const bool comesFirst = cause.results.empty() || isPlainer(results[i], results[cause.results.front()]);
            cause.results.insert(comesFirst ? cause.results.begin() : cause.results.end(), i);
            cause.summary = symptomOf(results[i]);
            ++cause.failures;
        }
    }
    return causes;
}

std::string headingOf(const Cause& cause, std::size_t index) {
    return fmt::format("Cause {}: {}", index + 1, cause.summary);
}

} // namespace pathfront::inline system
