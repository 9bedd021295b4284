#include "core/generate/suites/margin.h"

#include "core/analysis/clock_comparisons.h"
#include "core/engine/executor.h"
#include "core/engine/trace.h"
#include "core/explore/time_and_tokens.h"
#include "core/model/building.h"
#include "core/model/duration.h"
#include "core/model/limits.h"
#include "core/model/lowering.h"
#include "core/model/margin.h"

namespace pathfront::inline generate {
namespace {

constexpr std::string_view kNearerInput = "the only test found for it comes nearer to a deadline than ";

/// A call of a hidden function, so that messages say in a word what an input requires.
Expr namedCondition(Model& model, std::string name, const std::vector<Field>& parameters, Expr body) {
    Expr call{.kind = Expr::Kind::Call, .type = body.type, .index = static_cast<int>(model.functions.size())};
    call.role = Expr::Role::Spelled;
    call.value = {name};
    for (int p = 0; p < std::ssize(parameters); ++p) {
        call.operands.push_back({.kind = Expr::Kind::Parameter, .type = parameters[p].type, .index = p});
    }
    model.functions.push_back({{.name = std::move(name), .hidden = true}, parameters, std::move(body)});
    return call;
}

} // namespace

MachineRef withMargin(const MachineRef& machine, std::int64_t margin) {
    if (margin == 0 || !machine->model().wait) {
        return machine;
    }
    Model model = machine->model().written();
    const Expr timeOutsAreFar = addMargin(model, margin);
    const ClockComparisons comparisons(model);
    const std::string name = "a margin of " + printDuration(margin);
    const Expr common =
        namedCondition(model, name, {}, formulas::binary(Operator::And, timeOutsAreFar, comparisons.areFar(kNoInput)));
    for (int input = 0; input < model.wait.value(); ++input) {
        Expr required = common;
        if (Expr own = comparisons.areFar(input); own.kind != Expr::Kind::Literal) {
            required = namedCondition(model, name, model.inputs[input].parameters,
                                      formulas::binary(Operator::And, common, std::move(own)));
        }
        std::optional<Expr>& precondition = model.inputs[input].precondition;
        precondition = precondition ? formulas::binary(Operator::And, *precondition, required) : required;
    }
    return std::make_shared<Machine>(lower(std::move(model)));
}

Inputs whileKeepingMargin(const MachineRef& machine, const MachineRef& copy, const Inputs& test) {
    if (copy == machine) {
        return test;
    }
    Inputs inputs = translate(*machine, *copy, test);
    Executor executor(copy);
    executor.start();
    const auto isRefused = [&](const Stimulus& stimulus) {
        return !executor.send(stimulus.input, stimulus.arguments) ||
               !executor.wasAllowed(stimulus.input, stimulus.arguments);
    };
    inputs.erase(std::ranges::find_if(inputs, isRefused), inputs.end());
    return inputs;
}

std::int64_t marginOf(const TestSuite& suite) {
    const std::optional<int> option = indexOf(suite.options, "margin");
    const auto* ms = option ? suite.options[*option].value.as<std::int64_t>() : nullptr;
    return ms != nullptr ? std::clamp<std::int64_t>(*ms, 0, limits::kLongestTime) : 0;
}

Inputs withWaitsFitted(const MachineRef& machine, const Inputs& inputs) {
    constexpr int kMostDeadlinesPassed = 32;
    const Model& model = machine->model();
    const TimeAndTokens time(*machine);
    Executor executor(machine);
    Configuration before;
    Cells after;
    // How much longer the last wait must be to get past the deadline that is near.
    const auto shortfall = [&] {
        executor.saveVariables(after);
        const std::vector<DeadlineSides> pending = time.pendingDeadlines(after);
        return !pending.empty() && pending.front().after < 2 * marginOf(model) ? pending.front().after : 0;
    };
    const auto sends = [&](const Stimulus& stimulus) {
        executor.load(before);
        return executor.send(stimulus.input, stimulus.arguments);
    };
    Inputs allowed = allowedOf(machine, inputs);
    Inputs fitted;
    executor.start();
    for (std::size_t i = 0; i < allowed.size(); ++i) {
        Stimulus& stimulus = allowed[i];
        executor.save(before);
        bool isKept = sends(stimulus);
        if (isKept && stimulus.input == model.wait && i + 1 == allowed.size()) {
            for (int passed = 0; isKept && shortfall() > 0; ++passed) {
                stimulus.arguments.cells.front() += shortfall();
                isKept = passed < kMostDeadlinesPassed && sends(stimulus);
            }
        } else if (isKept && stimulus.input == model.wait && allowed[i + 1].input == model.wait && shortfall() > 0) {
            // The longer wait keeps each choice that either has planned.
            std::vector<Cell>& next = allowed[i + 1].arguments.cells;
            const Cell both = next.front() + stimulus.arguments.cells.front();
            std::ranges::transform(next, stimulus.arguments.cells, next.begin(), std::ranges::max);
            next.front() = both;
            isKept = false;
        }
        if (isKept) {
            fitted.push_back(std::move(stimulus));
        } else {
            executor.load(before);
        }
    }
    return fitted;
}

std::string nearerInputReason(std::int64_t margin) {
    return std::string(kNearerInput) + printDuration(margin);
}

bool needsNearerInput(const MissedMutant& mutant) {
    return mutant.reason.starts_with(kNearerInput);
}

} // namespace pathfront::inline generate
