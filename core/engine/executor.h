#pragma once

#include "core/engine/interpreter.h"

#include "core/engine/step_progress.h"
#include <span>

namespace pathfront::inline engine {

class Executor;

/// Watches an execution. It must not send inputs.
class ExecutionObserver {
public:
    virtual ~ExecutionObserver() = default;

    /// The present state has transitions on this input or kNoInput, and their guards are about to be tried.
    virtual void beforeReacting(Executor& /*executor*/, int /*input*/) {}

    /// The guard has held and the action has not begun.
    virtual void beforeFiring(Executor& /*executor*/, int /*transition*/) {}

    /// Executor::emittedArguments() has the arguments.
    virtual void emitted(const Executor& /*executor*/, int /*output*/) {}
};

/// Runs a machine. It holds a current configuration, and is a copyable value for one thread at a time.
/// After a fault that configuration means nothing until start() or load().
class Executor {
public:
    explicit Executor(MachineRef machine);

    /// Goes to the initial configuration and lets inputless transitions fire. False after a fault.
    bool start(ExecutionObserver* observer = nullptr);
    /// One step: the transition that the input fires, if any, and the inputless ones after it. False after a fault.
    bool send(int input, const Cells& arguments, ExecutionObserver* observer = nullptr);

    /// Of the last step; empty if its input was unexpected. Hidden transitions are among them.
    std::span<const int> fired() const { return fired_; }

    /// Whether a test may send the input of the last step, which ended without a fault. One that it may not send has
    /// fired nothing and changed nothing; see allowed_inputs.h.
    bool wasAllowed(int input, const Cells& arguments) {
        return !fired_.empty() || !machine_->restrictsInputs() || input == machine_->model().wait ||
               (!machine_->model().otherwiseUnspecified && meetsPrecondition(input, arguments));
    }

    /// Whether what an input requires holds now. It does not if it faults.
    bool meetsPrecondition(int input, const Cells& arguments);

    /// Whether the last step's input fired a transition, or the one that it stands in for.
    bool firedOnInput(int transition) const;

    const Fault& fault() const { return fault_; }

    /// As users see them, with `_` where they are not checked.
    Value::List emittedArguments() const;

    /// The cells of one of those arguments, for those who need no Value.
    const Cell* emittedCells(int parameter) const {
        return interpreter_.registers() + machine_->program().emitted[emitting_->b + parameter];
    }

    /// See Statement::group.
    int emittedGroup() const { return emitting_->c; }

    /// A test cannot send a token that is still to be issued, so such a one counts as never issued.
    void forgetUnissued(int input, Cell* arguments) const {
        forgetUnissued(input, arguments, interpreter_.registers());
    }

    void load(const Configuration& configuration) {
        setState(configuration.state());
        loadVariables(configuration.variables);
    }

    void save(Configuration& configuration) const {
        savePlace(configuration.place);
        saveVariables(configuration.variables);
    }

    void savePlace(Locations& place) const {
        const Model& model = machine_->model();
        place.assign(1, state_);
        for (const int variable : model.places) {
            place.push_back(static_cast<int>(cell(model.variables[variable].offset)));
        }
    }

    // The two halves of a configuration, for searches that keep them apart.
    void loadVariables(const Cells& variables);
    void saveVariables(Cells& variables) const;

    void setState(int state) { state_ = state; }

    int state() const { return state_; }

    /// Of the variables, and after them of the last arguments.
    Cell cell(int index) const { return interpreter_.registers()[index]; }

    /// Tracey's branch distance of a transition's guard, from the current variables and the last arguments sent.
    double distance(int transition);
    /// The same for a part of a guard to come out as wanted.
    double distance(const Expr& condition, bool wanted);
    /// Its value, with && and || taken from the left; nothing if that faults.
    std::optional<bool> truth(const Expr& condition);
    /// The left side of a comparison of numbers less the right; nothing if either faults.
    std::optional<double> gap(const Expr& comparison);
    /// The two sides of a guard's comparison, or the one value of any other atomic condition; none if it faults.
    Value::List sides(const Expr& condition);
    /// Sets the arguments that distance() and sides() see, without sending them.
    void present(int input, const Cells& arguments);

    const Machine& machine() const { return *machine_; }

private:
    friend class BatchExecutor;
    friend class BranchingExecutor;

    void forgetSpareStrings();
    StepProgress::Turn handleHalt(const Instruction& halt, StepProgress& progress, ExecutionObserver* observer);
    Fault faultAt(const Interpreter::Halt& halt, const StepProgress& progress, std::span<const int> fired) const;
    void forgetUnissued(int input, Cell* arguments, const Cell* variables) const;
    void adopt(const Cells& cells, int at, const std::vector<int>& stringCells);
    const Machine::ConditionCode* evaluateSides(const Expr& condition);
    double difference(const Type& type, const Cell* left, const Cell* right) const;

    MachineRef machine_;
    Interpreter interpreter_;
    int state_ = 0;
    std::vector<int> fired_;
    Fault fault_;
    const Instruction* emitting_ = nullptr;
};

/// The least branch distance of a condition that does not hold.
constexpr double kFailureDistance = 100;

} // namespace pathfront::inline engine
