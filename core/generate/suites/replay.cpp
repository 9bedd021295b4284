#include "core/generate/suites/replay.h"

#include "core/engine/executor.h"
#include "core/engine/own_records.h"
#include "core/engine/stimuli.h"
#include "core/engine/tracer.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace pathfront::inline generate {
namespace {

struct ReplayMismatch {
    int step = 0;
    std::string what;
};

const Step& stepAt(const Trace& trace, int number) {
    return number == 0 ? trace.start : trace.steps[number - 1];
}

std::optional<ReplayMismatch> firstDifference(const Trace& expectedTrace, const Trace& nowTrace) {
    for (int number = 0; number <= std::ssize(nowTrace.steps); ++number) {
        const Step& expected = stepAt(expectedTrace, number);
        const Step& now = stepAt(nowTrace, number);
        if (expected.outputs != now.outputs) {
            return ReplayMismatch{number, fmt::format("expected {}, but the model now gives {}",
                                                      outputsInWords(expected), outputsInWords(now))};
        }
        if (!hasSameResult(expected, now)) {
            return ReplayMismatch{number,
                                  fmt::format("expected the state {}, but it is now {}", expected.state, now.state)};
        }
    }
    return std::nullopt;
}

std::string whyUnfit(const Machine& machine, const Step& step) {
    try {
        makeStimulus(machine, step.input, step.arguments, step.choices);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

/// Cuts off the first input that is not allowed, with all that follow, and says why; empty if all are allowed.
std::string cutAtRefusal(const MachineRef& machine, Inputs& inputs) {
    if (!machine->restrictsInputs()) {
        return {};
    }
    Tracer tracer(machine);
    tracer.start();
    for (std::size_t i = 0; i < inputs.size() && !tracer.executor.fault(); ++i) {
        if (!tracer.send(inputs[i]) && !tracer.executor.fault()) {
            std::string reason = "it may not be sent, since " + tracer.whyNotAllowed(inputs[i]);
            inputs.resize(i);
            return reason;
        }
    }
    return {};
}

/// Makes the transition that fires in the target's place the target, if the step has that place.
void retarget(TestCase& test, const Step& before, const Step& now) {
    const auto place = std::ranges::find(before.fired, test.target) - before.fired.begin();
    if (place < std::ssize(before.fired) && place < std::ssize(now.fired)) {
        test.goal = test.goal == test.target ? now.fired[place] : test.goal;
        test.target = now.fired[place];
    }
}

TestCase withNamesOf(const Trace& now, TestCase test) {
    const std::string lostTarget = fires(now, test.target) ? "" : test.target;
    for (int number = 0; number <= std::ssize(now.steps); ++number) {
        Step& step = number == 0 ? test.trace.start : test.trace.steps[number - 1];
        const Step& fresh = stepAt(now, number);
        const bool same = hasSameResult(step, fresh);
        if (!same && (step.state != fresh.state || fresh.fired.empty())) {
            break;
        }
        if (same && test.target == lostTarget) {
            retarget(test, step, fresh);
        }
        step.fired = fresh.fired;
    }
    return test;
}

std::optional<ReplayMismatch> firstBreak(const MachineRef& machine, const TestCase& test, const Trace& now,
                                         const std::string& refusal) {
    const std::vector<Step>& expected = test.trace.steps;
    const Model& model = machine->model();
    const int taken = static_cast<int>(now.steps.size());
    for (int i = 0; i < taken; ++i) {
        if (now.steps[i].fired.empty() && !expected[i].fired.empty()) {
            const bool waits = model.wait && expected[i].input == model.inputs[*model.wait].name;
            return ReplayMismatch{i + 1, fmt::format("{} fired, but {} in {}", expected[i].fired.front(),
                                                     waits ? "now nothing falls due" : "the input is now ignored",
                                                     now.steps[i].state)};
        }
    }
    if (now.fault) {
        return ReplayMismatch{Executor(machine).start() ? taken + 1 : 0,
                              "model fault: " + describe(now.fault, machine->model())};
    }
    if (taken < std::ssize(expected)) {
        return ReplayMismatch{taken + 1, refusal.empty() ? whyUnfit(*machine, expected[taken]) : refusal};
    }
    const std::string target = withNamesOf(now, test).target;
    if (fires(test.trace, test.target) && !fires(now, target) && indexOf(model.transitions, target)) {
        return ReplayMismatch{taken, fmt::format("its target {} no longer fires", target)};
    }
    return std::nullopt;
}

std::string sentenceFor(const ReplayMismatch& mismatch, const Trace& trace) {
    const Step& step = stepAt(trace, mismatch.step);
    return mismatch.step == 0
               ? fmt::format("At the start: {}.", mismatch.what)
               : fmt::format("Input {}, {}: {}.", mismatch.step, printCall(step.input, step.arguments), mismatch.what);
}

} // namespace

Replay replay(const MachineRef& machine, const TestCase& test) {
    Replay result{.inputs = stimuliOf(*machine, test.trace)};
    const std::string refusal = cutAtRefusal(machine, result.inputs);
    Trace current = traceOf(machine, result.inputs);
    if (current == test.trace) {
        return result;
    }
    const Trace& now = result.now.emplace(std::move(current));
    const Trace expected = withOwnRecordsMarked(test.trace, machine->model());
    const std::optional<ReplayMismatch> difference = firstDifference(expected, now);
    if (!difference && !now.fault && now.steps.size() == test.trace.steps.size()) {
        return result;
    }
    const std::optional<ReplayMismatch> breakage = firstBreak(machine, test, now, refusal);
    if (difference && (!breakage || difference->step < breakage->step)) {
        result.status = Replay::Status::Changed;
        result.step = difference->step;
        result.difference = sentenceFor(*difference, expected);
    }
    if (breakage) {
        result.status = Replay::Status::Broken;
        result.step = result.difference.empty() ? breakage->step : result.step;
        result.difference += (result.difference.empty() ? "" : " ") + sentenceFor(*breakage, expected);
    }
    return result;
}

bool hasSameResult(const Step& expected, const Step& now) {
    // A file need not say where a test starts.
    return expected.outputs == now.outputs && (expected.state.empty() || expected.state == now.state);
}

TestCase withCurrentNames(TestCase test, const Replay& replayed) {
    return replayed.now ? withNamesOf(*replayed.now, std::move(test)) : test;
}

TestCase accepted(const MachineRef& machine, TestCase test) {
    Trace now = traceOf(machine, stimuliOf(*machine, test.trace));
    const bool targetIsGone = !indexOf(machine->model().transitions, test.target);
    const bool targetFires = fires(now, test.target);
    const std::string target = test.target;
    for (int number = 0; number <= std::ssize(now.steps); ++number) {
        const Step& before = stepAt(test.trace, number);
        const Step& after = stepAt(now, number);
        const bool same = hasSameResult(before, after);
        if (before.fired != after.fired && !same) {
            test.f1 = test.f2 = std::nullopt;
            test.shortest = false;
        }
        if (!targetFires && test.target == target && (same || targetIsGone)) {
            retarget(test, before, after);
        }
    }
    test.trace = std::move(now);
    return test;
}

std::string outputsInWords(const Step& step) {
    std::vector<std::string> calls;
    calls.reserve(step.outputs.size());
    for (auto first = step.outputs.begin(); first != step.outputs.end();) {
        const auto end = std::find_if(first + 1, step.outputs.end(), [&](const Output& next) {
            return next.group == 0 || next.group != first->group;
        });
        const auto print = [](const Output& output) { return printCall(output.name, output.arguments); };
        const auto group = std::views::transform(std::span(first, end), print);
        calls.push_back(group.size() == 1 ? group[0] : fmt::format("in any order {{{}}}", fmt::join(group, ", ")));
        first = end;
    }
    return calls.empty() ? "no output" : fmt::format("{}", fmt::join(calls, ", "));
}

std::string adviceOnSilence(const Step& step, const Model& model) {
    if (step.input.empty() || !step.fired.empty() || !step.outputs.empty() ||
        (model.wait && step.input == model.inputs[*model.wait].name)) {
        return {};
    }
    return fmt::format("No transition takes {} here, so it must be ignored. If tests should not send it, say so with "
                       "'requires' in the model.",
                       printName(step.input));
}

bool expectsNoOutput(const Trace& trace) {
    return trace.start.outputs.empty() &&
           std::ranges::all_of(trace.steps, [](const Step& step) { return step.outputs.empty(); });
}

bool fires(const Trace& trace, std::string_view transition) {
    const auto firesIt = [transition](const Step& step) { return std::ranges::count(step.fired, transition) > 0; };
    return firesIt(trace.start) || std::ranges::any_of(trace.steps, firesIt);
}

} // namespace pathfront::inline generate
