#include "core/system/former_inputs.h"

#include "core/engine/stimuli.h"
#include "core/generate/suites/replay.h"
#include "core/model/input_error.h"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace pathfront::inline system {
namespace {

/// As a made-up name has it: `_after_5s_`, or `_Do_Timer_` for `Do.Timer`.
std::string betweenUnderscores(std::string_view name) {
    std::string words = "_";
    for (const char letter : std::string(name) + '_') {
        const auto byte = static_cast<unsigned char>(letter);
        const bool isKept = byte > 127 || std::isalnum(byte) != 0;
        words += isKept ? std::string(1, letter) : words.ends_with('_') ? "" : "_";
    }
    return words;
}

/// The event that a time-out stood for is part of its name.
std::optional<Stimulus> madeDue(Executor& executor, std::string_view input) {
    const Model& model = executor.machine().model();
    const std::string event = betweenUnderscores(input);
    Configuration configuration;
    executor.save(configuration);
    bool isKnown = false;
    for (const Timer& timer : model.timers) {
        const std::string start = betweenUnderscores(model.states[timer.state].name) + event.substr(1);
        const auto standsFor = [&](const Transition& transition) {
            return transition.source == timer.state && transition.after == timer.deadline && event != "_" &&
                   betweenUnderscores(transition.name).find(start) != std::string::npos;
        };
        if (std::ranges::any_of(model.written().transitions, standsFor)) {
            Cell& left = configuration.variables.cells[model.variables[timer.variable].offset];
            left = std::min<Cell>(left, 1);
            isKnown = true;
        }
    }
    executor.load(configuration);
    return isKnown ? std::optional(Stimulus{model.wait.value(), {{0}}}) : std::nullopt;
}

/// The input on which the innermost active state that has one goes on.
std::optional<Stimulus> continuing(const Executor& executor, const Value::Record& arguments) {
    const Machine& machine = executor.machine();
    Locations place;
    executor.savePlace(place);
    const std::vector<int> active = machine.activeStates(place);
    for (const int state : std::views::reverse(active)) {
        for (const char* start : {"continue_", "continue "}) {
            if (const std::string input = start + machine.model().states[state].name;
                indexOf(machine.model().inputs, input)) {
                return makeStimulus(machine, input, arguments);
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Stimulus> forFormerInput(Executor& executor, std::string_view input, const Value::Record& arguments) {
    const Model& model = executor.machine().model();
    if (!model.isChart() || indexOf(model.inputs, input)) {
        return std::nullopt;
    }
    if (input.starts_with("continue_") || input.starts_with("continue ")) {
        return continuing(executor, arguments);
    }
    return arguments.empty() ? madeDue(executor, input) : std::nullopt;
}

bool holdsWithFormerInputs(const MachineRef& machine, const Trace& trace) {
    Tracer tracer(machine);
    bool hasAny = false;
    const auto agrees = [&](const Step& step) {
        const std::optional<Stimulus> former = forFormerInput(tracer.executor, step.input, step.arguments);
        hasAny = hasAny || former.has_value();
        const std::optional<Step> now =
            tracer.send(former ? *former : makeStimulus(*machine, step.input, step.arguments));
        return now && hasSameResult(step, *now);
    };
    try {
        return hasSameResult(trace.start, tracer.start()) && !tracer.executor.fault() &&
               std::ranges::all_of(trace.steps, agrees) && hasAny;
    } catch (const InputError&) {
        return false; // an input no longer fits
    }
}

} // namespace pathfront::inline system
