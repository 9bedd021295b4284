#pragma once

#include "core/engine/executor.h"
#include "core/engine/trace.h"

namespace pathfront::inline engine {

/// Executes one step at a time, and records each as names and plain values.
class Tracer : ExecutionObserver {
public:
    explicit Tracer(MachineRef machine) : executor(std::move(machine)) {}

    /// After a fault, which the executor has, nothing has fired.
    Step start();
    /// Nothing after a fault, or for an input that is not allowed, which changes nothing.
    std::optional<Step> send(const Stimulus& stimulus);

    /// Why an input was not allowed: "create requires len(orders) < 4, which does not hold".
    std::string whyNotAllowed(const Stimulus& stimulus);

    Executor executor;

private:
    void emitted(const Executor& source, int output) override;
    void beforeFiring(Executor& source, int transition) override;
    Step lastStep();
    void dropIdleChoices(Stimulus& stimulus);

    std::vector<Output> outputs_;
    Locations place_;
    int openGroup_ = 0; ///< of the last output, as the program numbers it; 0 once another transition fires
    int groups_ = 0;
};

} // namespace pathfront::inline engine
