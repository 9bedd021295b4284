#pragma once

#include "core/cover/goal_set.h"
#include "core/generate/test_case.h"

namespace pathfront {

/// How a test fares on a model that may have changed since it was made.
struct Replay {
    enum class Status {
        Unchanged,
        Changed, ///< it still runs, with other results
        Broken   ///< an input no longer fits, is now ignored or faults, or its target no longer fires
    };

    Status status = Status::Unchanged;
    int step = 0;           ///< of the first difference, from 1; 0 is the start
    std::string difference; ///< in words, followed by what breaks the test if that is something else
    Inputs inputs;          ///< up to the first that no longer fits
};

Replay replay(const MachineRef& machine, const TestCase& test);

/// A changed test, expecting what the model now does.
TestCase accepted(const MachineRef& machine, TestCase test);

/// Such a test passes on a system that does nothing.
bool expectsNoOutput(const Trace& trace);

/// Whether a transition fires, at the start or on any input.
bool fires(const Trace& trace, std::string_view transition);

} // namespace pathfront
