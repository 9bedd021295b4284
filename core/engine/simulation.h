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

    /// One thing that a step does, in terms of the model as written.
    struct Happening {
        enum class Kind { Exit, Transition, Entry };

        Kind kind = Kind::Transition;
        int index = 0; ///< of the state or the transition

        bool operator==(const Happening&) const = default;
    };

    /// What an input would do now.
    struct InputPreview {
        std::optional<Step> step;
        Fault fault;                             ///< if there is no step
        std::vector<FailingCondition> obstacles; ///< if the step fires nothing
        std::string refusal; ///< why the input is not allowed; it then has neither a step nor a fault
    };

    explicit Simulation(MachineRef machine);

    const Machine& machine() const { return tracer_.executor.machine(); }

    /// All steps, also those after the present one. Its fault is one at the start, after which nothing can be sent.
    const Trace& trace() const { return trace_; }

    /// How many of them have been taken.
    std::size_t position() const { return position_; }

    void moveTo(std::size_t position) { position_ = std::min(position, trace_.steps.size()); }

    /// The states as written that are active, outer ones too, in file order.
    std::vector<int> activeStates() const { return machine().activeStates(configurations_[position_].place); }

    /// The first innermost one, which is the only one of a flat model.
    int state() const;
    /// The exits, transitions and entries that led to a position, in order; at 0, those of the start.
    std::vector<Happening> happenings(std::size_t position) const;

    const Configuration& configuration() const { return configurations_[position_]; }

    Cell tokensIssued() const { return machine().tokensIssued(configurations_[position_].variables.cells.data()); }

    Value variable(int index, std::size_t position) const;
    /// The inputs that have a transition from an active state, in the order declared.
    std::vector<int> expectedInputs() const;

    /// This and send() throw InputError for a token that has not been issued.
    InputPreview inputPreview(const Stimulus& stimulus);
    /// Takes a step in place of those after the present one. An input that faults changes nothing, and one that is
    /// not allowed throws InputError.
    Fault send(const Stimulus& stimulus);

private:
    std::vector<int> transitionsFromHere() const;
    void findObstacles(int transition, const Expr& condition, bool wanted, std::vector<FailingCondition>& obstacles);

    Tracer tracer_;
    Trace trace_;
    std::vector<Configuration> configurations_; ///< one more than there are steps
    std::vector<Stimulus> stimuli_;
    std::size_t position_ = 0;
};

} // namespace pathfront::inline engine
