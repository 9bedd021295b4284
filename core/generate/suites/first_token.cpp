#include "core/generate/suites/first_token.h"

#include "core/analysis/effects.h"
#include "core/explore/reach.h"
#include "core/model/placeholders.h"

#include "core/engine/stimuli.h"
#include <algorithm>

namespace pathfront::inline generate {
namespace {

/// Also gives the number of inputs before it.
std::pair<FirstToken, std::ptrdiff_t> firstTokenOf(const MachineRef& machine, const Inputs& test) {
    Executor executor(machine);
    Cells variables;
    bool faultless = machine->model().tokensIssued && executor.start();
    for (auto next = test.begin(); faultless; ++next) {
        executor.saveVariables(variables);
        if (machine->tokensIssued(variables.cells.data()) > 0) {
            return {FirstToken::Given, next - test.begin()};
        }
        if (next == test.end()) {
            break;
        }
        if (std::ranges::any_of(machine->tokenArguments(next->input),
                                [&](int cell) { return next->arguments.cells[cell] != kNoToken; })) {
            return {FirstToken::Sent, next - test.begin()};
        }
        faultless = executor.send(next->input, next->arguments);
    }
    return {FirstToken::None, 0};
}

} // namespace

FirstToken firstTokenIn(const MachineRef& machine, std::span<const Inputs> tests) {
    for (const Inputs& test : tests) {
        if (const FirstToken first = firstTokenOf(machine, test).first; first != FirstToken::None) {
            return first;
        }
    }
    return FirstToken::None;
}

std::optional<Inputs> wayToAToken(const MachineRef& machine, const std::stop_token& stop) {
    const Model& model = machine->model();
    const std::vector<Effects> effects = effectsOf(model);
    std::vector<bool> closed(effects.size());
    std::vector<ReachTarget> issuers;
    for (int t = 0; t < std::ssize(effects); ++t) {
        const int input = model.transitions[t].input;
        closed[t] = input != kNoInput && !machine->tokenArguments(input).empty();
        if (!closed[t] && std::ranges::binary_search(effects[t].writes, model.tokensIssued.value_or(-1))) {
            issuers.push_back({ReachTarget::Kind::Transition, t});
        }
    }
    std::optional<Inputs> way =
        reach(std::make_shared<MoveRules>(machine), Prover(machine, stop), issuers, {.closed = closed}, stop).witness;
    return way && firstTokenOf(machine, *way).first == FirstToken::Given ? way : std::nullopt;
}

bool sendsATokenFirst(const MachineRef& machine, const Trace& trace) {
    return machine->takesTokens() && firstTokenOf(machine, stimuliOf(*machine, trace)).first == FirstToken::Sent;
}

std::optional<Trace> traceToAToken(const MachineRef& machine, std::span<const TestCase> tests,
                                   const std::stop_token& stop) {
    std::optional<Inputs> way;
    for (std::size_t i = 0; i < tests.size() && !stop.stop_requested(); ++i) {
        const Inputs inputs = stimuliOf(*machine, tests[i].trace);
        if (const auto [first, length] = firstTokenOf(machine, inputs);
            first == FirstToken::Given && (!way || length < std::ssize(*way))) {
            way.emplace(inputs.begin(), inputs.begin() + length);
        }
    }
    if (!way) {
        way = wayToAToken(machine, stop);
    }
    return way ? std::optional(traceOf(machine, *way)) : std::nullopt;
}

} // namespace pathfront::inline generate
