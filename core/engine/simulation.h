#pragma once

#include "core/engine/tracer.h"

namespace pathfront::inline engine {

/// An execution whose inputs a person chooses, with undo and redo.
class Simulation {
public:
    /// An atomic condition that keeps a transition from firing.
    struct FailingCondition {
        int transition = 0;
        const Expr* condition = nullptr;
        bool wanted = true; ///< false under a `!`
        Value::List sides;  ///< see Executor::sides
    };

    /// What an input would do now.
    struct InputPreview {
        std::optional<Step> step;
        Fault fault;                             ///< if there is no step
        std::vector<FailingCondition> obstacles; ///< if the step fires nothing
    };

    explicit Simulation(MachineRef machine);

    const Machine& machine() const { return tracer_.executor.machine(); }

    /// All steps, also those after the present one. Its fault is one at the start, after which nothing can be sent.
    const Trace& trace() const { return trace_; }

    /// How many of them have been taken.
    std::size_t position() const { return position_; }

    void moveTo(std::size_t position) { position_ = std::min(position, trace_.steps.size()); }

    int state() const { return configurations_[position_].state(); }

    Cell tokensIssued() const { return machine().tokensIssued(configurations_[position_].variables.cells.data()); }

    Value variable(int index, std::size_t position) const;
    /// The inputs that have a transition from the present state, in the order declared.
    std::vector<int> expectedInputs() const;

    /// This and send() throw InputError for a token that has not been issued.
    InputPreview inputPreview(const Stimulus& stimulus);
    /// Takes a step in place of those after the present one. An input that faults changes nothing.
    Fault send(const Stimulus& stimulus);

private:
    void findObstacles(int transition, const Expr& condition, bool wanted, std::vector<FailingCondition>& obstacles);

    Tracer tracer_;
    Trace trace_;
    std::vector<Configuration> configurations_; ///< one more than there are steps
    std::size_t position_ = 0;
};

} // namespace pathfront::inline engine
