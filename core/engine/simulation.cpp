#include "core/engine/simulation.h"

#include "core/model/chart/chart_lowering.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/input_error.h"
#include "core/model/placeholders.h"

#include <fmt/format.h>

#include <ranges>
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

namespace {

/// Works out the exits and entries of each round of transitions from the states that are active before and after it.
class HappeningRecorder : public ExecutionObserver {
public:
    using Happening = Simulation::Happening;

    void beforeFiring(Executor& executor, int transition) override {
        const Model& model = executor.machine().model();
        if (!model.isChart() || executor.state() == model.restState) {
            endRound(executor);
        }
        if (!model.transitions[transition].hidden) {
            round_.push_back(transition);
        }
    }

    void endRound(const Executor& executor) {
        const Model& model = executor.machine().model().written();
        Locations place;
        executor.savePlace(place);
        const std::vector<int> before = std::exchange(active, executor.machine().activeStates(place));
        const auto isChanged = [&](int state) {
            return before.empty() || std::ranges::any_of(round_, [&](int t) {
                       const Transition& transition = model.transitions[t];
                       return !transition.stays && state != domainOf(model, transition) &&
                              isWithin(model, state, domainOf(model, transition));
                   });
        };
        for (const int state : std::views::reverse(before)) {
            if (isChanged(state)) {
                happenings.push_back({Happening::Kind::Exit, state});
            }
        }
        for (const int transition : round_) {
            happenings.push_back({Happening::Kind::Transition, transition});
        }
        for (const int state : active) {
            if (isChanged(state)) {
                happenings.push_back({Happening::Kind::Entry, state});
            }
        }
        round_.clear();
    }

    std::vector<int> active;
    std::vector<Happening> happenings;

private:
    std::vector<int> round_;
};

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

int Simulation::state() const {
    const Model& model = machine().model();
    const std::vector<int> active = activeStates();
    const auto leaf = std::ranges::find_if(active, [&](int state) { return model.states[state].children.empty(); });
    return leaf != active.end() ? *leaf : model.written().initial;
}

std::vector<Simulation::Happening> Simulation::happenings(std::size_t position) const {
    Executor executor = tracer_.executor;
    HappeningRecorder recorder;
    if (position > 0) {
        executor.load(configurations_[position - 1]);
        recorder.active = machine().activeStates(configurations_[position - 1].place);
    }
    if (position == 0 ? executor.start(&recorder)
                      : executor.send(stimuli_[position - 1].input, stimuli_[position - 1].arguments, &recorder)) {
        recorder.endRound(executor);
    }
    return std::move(recorder.happenings);
}

std::vector<int> Simulation::transitionsFromHere() const {
    const Model& model = machine().model();
    if (!model.isChart()) {
        return machine().leaving(state());
    }
    const std::vector<int> active = activeStates();
    std::vector<int> transitions;
    for (int t = 0; t < model.declaredTransitions(); ++t) {
        if (std::ranges::binary_search(active, model.transitions[t].written().source)) {
            transitions.push_back(t);
        }
    }
    return transitions;
}

std::vector<int> Simulation::expectedInputs() const {
    const Model& model = machine().model();
    std::set<int> inputs;
    for (const int index : transitionsFromHere()) {
        const Transition& tried = model.transitions[machine().asTried(index)];
        inputs.insert(tried.written().after > 0 ? model.wait.value() : tried.input);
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
    if (!inputPreview.step && !inputPreview.fault) {
        inputPreview.refusal = tracer_.whyNotAllowed(stimulus);
    }
    if (!inputPreview.fault && tracer_.executor.fired().empty() &&
        tracer_.executor.meetsPrecondition(stimulus.input, stimulus.arguments)) {
        for (const int index : transitionsFromHere()) {
            if (const Transition& tried = machine().model().transitions[machine().asTried(index)];
                tried.input == stimulus.input) {
                findObstacles(index, *ownGuard(machine().model(), tried), true, inputPreview.obstacles);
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
    if (condition.role == Expr::Role::Active) {
        obstacles.push_back({transition, &condition, wanted, {{!wanted}}});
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
    if (!next.refusal.empty()) {
        throw InputError(next.refusal);
    }
    if (next.step) {
        stimuli_.resize(position_);
        stimuli_.push_back(stimulus);
        trace_.steps.resize(position_++);
        trace_.steps.push_back(std::move(*next.step));
        configurations_.resize(position_ + 1);
        tracer_.executor.save(configurations_.back());
    }
    return next.fault;
}

} // namespace pathfront::inline engine
