#pragma once

#include "core/engine/cells.h"
#include "core/engine/fault.h"
#include "core/engine/machine.h"

#include <span>

// An execution recorded as names and plain values, so that it outlives the machine that gave it.

namespace pathfront::inline engine {

struct Output {
    std::string name;
    Value::List arguments;
    int group = 0; ///< those that follow one another with one number above 0 may come in any order
    bool operator==(const Output&) const = default;
};

struct Step {
    std::string input; ///< empty in Trace::start
    Value::Record arguments;
    std::vector<std::string> fired; ///< empty for an unexpected input, and for a wait in which nothing falls due
    std::vector<Output> outputs;
    std::string state;                 ///< afterwards
    std::vector<std::int64_t> choices; ///< the ways that the system is planned to take; empty if all are the first
    bool operator==(const Step&) const = default;
};

struct Trace {
    Step start; ///< what inputless transitions do before the first input
    std::vector<Step> steps;
    Fault fault; ///< if set, `steps` ends before the input that caused it
    bool operator==(const Trace&) const = default;
};

/// Executes inputs from the initial configuration. Those that are not allowed are left out.
Trace traceOf(const MachineRef& machine, std::span<const Stimulus> stimuli);

/// The inputs without those that are not allowed, up to and with one that faults.
std::vector<Stimulus> allowedOf(const MachineRef& machine, std::vector<Stimulus> stimuli);

/// "division by zero in t3"
std::string describe(const Fault& fault, const Model& model);

} // namespace pathfront::inline engine
