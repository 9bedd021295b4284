#pragma once

#include "core/engine/executor.h"
#include "core/engine/trace.h"

namespace pathfront::inline engine {

/// Executes one step at a time, and records each as names and plain values.
class Tracer {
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
    /// The start if there is no stimulus.
    std::optional<Step> record(const Stimulus* stimulus);
    void dropIdleChoices(Stimulus& stimulus);

    Locations place_;
};

} // namespace pathfront::inline engine
