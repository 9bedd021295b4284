#include "core/generate/suites/first_token.h"

#include "core/analysis/effects.h"
#include "core/explore/reach.h"
#include "core/model/placeholders.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

FirstToken firstTokenOf(const MachineRef& machine, const Inputs& test) {
    const int counter = machine->model().variables[machine->model().tokensIssued.value()].offset;
    Executor executor(machine);
    Cells variables;
    bool sound = executor.start();
    for (auto next = test.begin(); sound; ++next) {
        executor.saveVariables(variables);
        if (variables.cells[counter] > 0) {
            return FirstToken::Given;
        }
        if (next == test.end()) {
            break;
        }
        if (std::ranges::any_of(machine->tokenArguments(next->input),
                                [&](int cell) { return next->arguments.cells[cell] != kNoToken; })) {
            return FirstToken::Sent;
        }
        sound = executor.send(next->input, next->arguments);
    }
    return FirstToken::None;
}

} // namespace

FirstToken firstTokenIn(const MachineRef& machine, std::span<const Inputs> tests) {
    for (const Inputs& test : machine->model().tokensIssued ? tests : std::span<const Inputs>()) {
        if (const FirstToken first = firstTokenOf(machine, test); first != FirstToken::None) {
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
    return way && firstTokenIn(machine, std::span(&*way, 1)) == FirstToken::Given ? way : std::nullopt;
}

} // namespace pathfront::inline generate
