#pragma once

#include "core/engine/tracer.h"
#include "core/generate/suites/goal_set.h"

namespace pathfront::inline generate {

/// The machine, and beside it one that has missed an input or is 1 ms on the other side of a deadline, as a faulty
/// system would be.
class MachinePair {
public:
    struct Configurations {
        Configuration right;
        Configuration wrong;
    };

    struct Response {
        bool sound = false; ///< neither faulted
        bool ignored = false;
        bool differs = false; ///< in its outputs
    };

    explicit MachinePair(const MachineRef& machine) : right_(machine), wrong_(machine) {}

    /// Sends the input that brings the moment about, from where both were before it.
    Response part(const Configuration& before, const Stimulus& stimulus, CoverGoal::Moment moment);
    /// Sends an input to the right one only, from where both were before it.
    Response miss(const Configuration& before, const Stimulus& stimulus);
    Response send(const Stimulus& stimulus);
    /// Whether an output tells them apart within the first few of some inputs. `last` is the response to the input on
    /// which they diverged.
    bool areToldApart(Response last, std::span<const Stimulus> inputs);

    Configurations place() const;
    void moveTo(const Configurations& place);

private:
    Response compare(const Stimulus& stimulus, std::span<const Stimulus> instead);

    Tracer right_;
    Tracer wrong_;
};

/// The goals at a deadline that a test of the instrumented machine meets and then shows by an output, each once.
std::vector<int> deadlinesShownBy(const GoalSet& goals, const Inputs& test);

} // namespace pathfront::inline generate
