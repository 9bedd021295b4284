#pragma once

#include "core/generate/suites/goal_set.h"
#include "core/generate/test_case.h"

namespace pathfront::inline generate {

/// How a test fares on a model that may have changed since it was made.
struct Replay {
    enum class Status {
        Unchanged, ///< it gives the same outputs and states, whichever transitions fire
        Changed,   ///< it still runs, with other results
        Broken ///< an input no longer fits or faults; or results differ, and an input is now ignored or the target is
               ///< missed
    };

    Status status = Status::Unchanged;
    int step = 0;             ///< of the first difference, from 1; 0 is the start
    std::string difference;   ///< in words, followed by what breaks the test if that is something else
    Inputs inputs;            ///< up to the first that no longer fits
    std::optional<Trace> now; ///< what those inputs do, unless that is just what the test says, names included
};

/// The one rule for whether a test still holds.
Replay replay(const MachineRef& machine, const TestCase& test);

/// In all that a system can show: outputs and state.
bool hasSameResult(const Step& expected, const Step& now);

/// The test with the names of the transitions that fire now, as far as it goes through the same states. Its target
/// follows. Inputs and expected results stay.
TestCase withCurrentNames(TestCase test, const Replay& replayed);

/// A changed test, expecting what the model now does.
TestCase accepted(const MachineRef& machine, TestCase test);

/// "paid(4), beep", or "no output"
std::string outputsInWords(const Step& step);

/// Such a test passes on a system that does nothing.
/// What to tell when a step fails whose input no transition takes; empty for any other step.
std::string adviceOnSilence(const Step& step, const Model& model);

bool expectsNoOutput(const Trace& trace);

/// Whether a transition fires, at the start or on any input.
bool fires(const Trace& trace, std::string_view transition);

} // namespace pathfront::inline generate
