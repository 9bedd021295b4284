#include "core/cover/replay.h"

#include "core/engine/executor.h"
#include "core/engine/stimuli.h"
#include "core/model/input_error.h"
#include "core/model/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront {
namespace {

struct Flaw {
    int step = 0;
    std::string what;
};

const Step& stepAt(const Trace& trace, int number) {
    return number == 0 ? trace.start : trace.steps[number - 1];
}

std::string wordsFor(const std::vector<std::string>& items, std::string_view none) {
    return items.empty() ? std::string(none) : fmt::format("{}", fmt::join(items, ", "));
}

std::string outputsInWords(const Step& step) {
    std::vector<std::string> calls;
    calls.reserve(step.outputs.size());
    for (const Output& output : step.outputs) {
        calls.push_back(printCall(output.name, output.arguments));
    }
    return wordsFor(calls, "no output");
}

std::string contrast(const Step& expected, const Step& now) {
    if (expected.outputs != now.outputs) {
        return fmt::format("expected {}, but the model now gives {}", outputsInWords(expected), outputsInWords(now));
    }
    if (expected.fired != now.fired) {
        return fmt::format("{} fired, but now {} does", wordsFor(expected.fired, "nothing"),
                           wordsFor(now.fired, "nothing"));
    }
    // A file need not say where a test starts.
    if (expected.state != now.state && !expected.state.empty()) {
        return fmt::format("expected the state {}, but it is now {}", expected.state, now.state);
    }
    return {};
}

std::optional<Flaw> firstDifference(const Trace& expected, const Trace& now) {
    for (int number = 0; number <= std::ssize(now.steps); ++number) {
        if (std::string what = contrast(stepAt(expected, number), stepAt(now, number)); !what.empty()) {
            return Flaw{number, std::move(what)};
        }
    }
    return std::nullopt;
}

std::string whyUnfit(const Machine& machine, const Step& step) {
    try {
        makeStimulus(machine, step.input, step.arguments);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

std::optional<Flaw> firstBreak(const MachineRef& machine, const TestCase& test, const Trace& now) {
    const std::vector<Step>& expected = test.trace.steps;
    const Model& model = machine->model();
    const int taken = static_cast<int>(now.steps.size());
    for (int i = 0; i < taken; ++i) {
        if (now.steps[i].fired.empty() && !expected[i].fired.empty()) {
            const bool waits = model.wait && expected[i].input == model.inputs[*model.wait].name;
            return Flaw{i + 1,
                        fmt::format("{} fired, but {} in {}", expected[i].fired.front(),
                                    waits ? "now nothing falls due" : "the input is now ignored", now.steps[i].state)};
        }
    }
    if (now.fault) {
        return Flaw{Executor(machine).start() ? taken + 1 : 0, "model fault: " + describe(now.fault, machine->model())};
    }
    if (taken < std::ssize(expected)) {
        return Flaw{taken + 1, whyUnfit(*machine, expected[taken])};
    }
    if (fires(test.trace, test.target) && !fires(now, test.target) &&
        indexOf(machine->model().transitions, test.target)) {
        return Flaw{taken, fmt::format("its target {} no longer fires", test.target)};
    }
    return std::nullopt;
}

std::string sentenceFor(const Flaw& flaw, const Trace& trace) {
    const Step& step = stepAt(trace, flaw.step);
    return flaw.step == 0
               ? fmt::format("At the start: {}.", flaw.what)
               : fmt::format("Input {}, {}: {}.", flaw.step, printCall(step.input, step.arguments), flaw.what);
}

} // namespace

Replay replay(const MachineRef& machine, const TestCase& test) {
    Replay result{.inputs = stimuliOf(*machine, test.trace)};
    const Trace now = traceOf(machine, result.inputs);
    const std::optional<Flaw> difference = firstDifference(test.trace, now);
    const std::optional<Flaw> breakage = firstBreak(machine, test, now);
    if (difference && (!breakage || difference->step < breakage->step)) {
        result.status = Replay::Status::Changed;
        result.step = difference->step;
        result.difference = sentenceFor(*difference, test.trace);
    }
    if (breakage) {
        result.status = Replay::Status::Broken;
        result.step = result.difference.empty() ? breakage->step : result.step;
        result.difference += (result.difference.empty() ? "" : " ") + sentenceFor(*breakage, test.trace);
    }
    return result;
}

TestCase accepted(const MachineRef& machine, TestCase test) {
    Trace now = traceOf(machine, stimuliOf(*machine, test.trace));
    for (int number = 0; number <= std::ssize(now.steps); ++number) {
        const std::vector<std::string>& before = stepAt(test.trace, number).fired;
        const std::vector<std::string>& after = stepAt(now, number).fired;
        if (before == after) {
            continue;
        }
        test.f1 = test.f2 = std::nullopt;
        // A target that was renamed is the transition that now fires in its place.
        const auto place = std::ranges::find(before, test.target) - before.begin();
        if (place < std::ssize(before) && place < std::ssize(after) &&
            !indexOf(machine->model().transitions, test.target)) {
            test.goal = test.target = after[place];
        }
    }
    test.trace = std::move(now);
    return test;
}

bool expectsNoOutput(const Trace& trace) {
    return trace.start.outputs.empty() &&
           std::ranges::all_of(trace.steps, [](const Step& step) { return step.outputs.empty(); });
}

bool fires(const Trace& trace, std::string_view transition) {
    const auto firesIt = [transition](const Step& step) { return std::ranges::count(step.fired, transition) > 0; };
    return firesIt(trace.start) || std::ranges::any_of(trace.steps, firesIt);
}

} // namespace pathfront
