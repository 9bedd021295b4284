#pragma once

#include "core/generate/suites/input_repairer.h"
#include "core/generate/suites/replay.h"

namespace pathfront::inline generate {

/// One difference between a test as it was and as it is to be.
struct StepChange {
    enum class Kind { AddedInput, ChangedInput, RemovedInput, NewResult };

    Kind kind = Kind::NewResult;
    int number =
        0; ///< of the input in the test as it was, or of the one that an added input goes before; 0 is the start
    std::optional<Step> before;
    std::optional<Step> after;
    bool waits = true; ///< for Accept
};

inline constexpr std::array kStepChangeNames = {
    std::pair{StepChange::Kind::AddedInput, "added input"}, std::pair{StepChange::Kind::ChangedInput, "changed input"},
    std::pair{StepChange::Kind::RemovedInput, "removed input"}, std::pair{StepChange::Kind::NewResult, "new result"}};

/// `push / paid(4) -> Open`; empty for none.
std::string stepInWords(const std::optional<Step>& step);

/// What accepting a changed test would change.
std::vector<StepChange> newResults(const Trace& expected, const Trace& now);

struct Repair {
    /// It expects all that the test did, in order; only inputs are added or changed. Where the test would go through
    /// other states, expect more outputs or lose a step, even those wait, and this is the test as it was.
    TestCase mended;
    std::optional<TestCase> proposed; ///< with the changes that wait, if there are any
    std::vector<StepChange> changes;
    std::string obstacle; ///< in words, if the test is broken and nothing can be proposed
};

/// Repairs tests for a changed model, and keeps their names, notes and ids.
class Repairer {
public:
    /// `suite` has all the tests, so that a transition which another test fires is not taken for one that moved.
    Repairer(const MachineRef& machine, std::span<const TestCase> suite, std::stop_token stop = {});

    /// An unchanged test is left as it is, and so is any once there has been a stop.
    Repair repair(TestCase test);

private:
    MachineRef machine_;
    std::stop_token stop_;
    InputRepairer repairer_;
};

} // namespace pathfront::inline generate
