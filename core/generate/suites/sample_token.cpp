#include "core/generate/suites/sample_token.h"

#include "core/engine/executor.h"
#include "core/engine/stimuli.h"
#include "core/generate/suites/first_token.h"

namespace pathfront::inline generate {
namespace {

/// The inputs up to the one that makes the model give its first token.
Inputs untilAToken(const MachineRef& machine, Inputs inputs) {
    const int counter = machine->model().variables[machine->model().tokensIssued.value()].offset;
    Executor executor(machine);
    executor.start();
    Cells variables;
    std::size_t sent = 0;
    for (executor.saveVariables(variables); variables.cells[counter] == 0; executor.saveVariables(variables), ++sent) {
        executor.send(inputs[sent].input, inputs[sent].arguments);
    }
    inputs.resize(sent);
    return inputs;
}

} // namespace

bool sendsATokenFirst(const MachineRef& machine, const Trace& trace) {
    return machine->takesTokens() && firstTokenIn(machine, std::array{stimuliOf(*machine, trace)}) == FirstToken::Sent;
}

std::optional<Trace> traceToAToken(const MachineRef& machine, std::span<const TestCase> tests,
                                   const std::stop_token& stop) {
    std::optional<Inputs> way;
    for (std::size_t i = 0; i < tests.size() && !stop.stop_requested(); ++i) {
        if (Inputs inputs = stimuliOf(*machine, tests[i].trace);
            firstTokenIn(machine, std::span(&inputs, 1)) == FirstToken::Given) {
            inputs = untilAToken(machine, std::move(inputs));
            if (!way || inputs.size() < way->size()) {
                way = std::move(inputs);
            }
        }
    }
    if (!way) {
        way = wayToAToken(machine, stop);
    }
    return way ? std::optional(traceOf(machine, *way)) : std::nullopt;
}

} // namespace pathfront::inline generate
