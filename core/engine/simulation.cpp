#include "core/engine/simulation.h"

#include "core/model/input_error.h"
#include "core/model/placeholders.h"

#include <fmt/format.h>

#include <set>

namespace pathfront::inline engine {
namespace {

void requireIssuedTokens(const Machine& machine, const Configuration& now, const Stimulus& stimulus) {
    const Cell issued = machine.tokensIssued(now.variables.cells.data());
    for (const int cell : machine.tokenArguments(stimulus.input)) {
        if (const Cell token = stimulus.arguments.cells[cell]; token > issued) {
            throw InputError(fmt::format("the token #{} has not been issued; {}, and #0 is one that was never issued",
                                         token,
                                         issued == 0 ? "there is none yet" : fmt::format("the latest is #{}", issued)));
        }
    }
}

} // namespace

Simulation::Simulation(MachineRef machine) : tracer_(std::move(machine)), configurations_{this->machine().initial()} {
    trace_.start = tracer_.start();
    trace_.fault = tracer_.executor.fault();
    if (!trace_.fault) {
        tracer_.executor.save(configurations_.front());
    }
}

Value Simulation::variable(int index, std::size_t position) const {
    const Variable& variable = machine().model().variables[index];
    return shownValue(machine().valueOf(configurations_[position].variables, variable.offset, *variable.type),
                      *variable.type);
}

std::vector<int> Simulation::expectedInputs() const {
    std::set<int> inputs;
    for (const int transition : machine().leaving(state())) {
        inputs.insert(machine().model().transitions[transition].input);
    }
    inputs.erase(kNoInput);
    return {inputs.begin(), inputs.end()};
}

Simulation::InputPreview Simulation::inputPreview(const Stimulus& stimulus) {
    if (trace_.fault) {
        return {.fault = trace_.fault};
    }
    requireIssuedTokens(machine(), configurations_[position_], stimulus);
    tracer_.executor.load(configurations_[position_]);
    InputPreview inputPreview{tracer_.send(stimulus), tracer_.executor.fault()};
    if (inputPreview.step && tracer_.executor.fired().empty()) {
        for (const int index : machine().leaving(state())) {
            if (const Transition& transition = machine().model().transitions[index];
                transition.input == stimulus.input) {
                findObstacles(index, *transition.guard, true, inputPreview.obstacles);
            }
        }
    }
    return inputPreview;
}

void Simulation::findObstacles(int transition, const Expr& condition, bool wanted,
                               std::vector<FailingCondition>& obstacles) {
    if (tracer_.executor.distance(condition, wanted) == 0) {
        return;
    }
    if (!condition.isLogical()) {
        obstacles.push_back({transition, &condition, wanted, tracer_.executor.sides(condition)});
        return;
    }
    for (const Expr& operand : condition.operands) {
        findObstacles(transition, operand, wanted != condition.is(Operator::Not), obstacles);
    }
}

Fault Simulation::send(const Stimulus& stimulus) {
    InputPreview next = inputPreview(stimulus);
    if (next.step) {
        trace_.steps.resize(position_++);
        trace_.steps.push_back(std::move(*next.step));
        configurations_.resize(position_ + 1);
        tracer_.executor.save(configurations_.back());
    }
    return next.fault;
}

} // namespace pathfront::inline engine
