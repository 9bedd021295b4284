#pragma once

#include "core/generate/test_case.h"

namespace pathfront::inline generate {

/// What a search for tests came to. The exit status, the summary and every report are made from it.
struct SuiteOutcome {
    int covered = 0;
    int infeasible = 0;
    int blocked = 0;
    int unknown = 0;
    int faults = 0; ///< with the broken invariants

    bool leftUnchecked = false; ///< it was cut short before it had a verdict on every invariant

    int goals() const { return covered + infeasible + blocked + unknown; }

    /// There are goals, and each is covered or proved infeasible.
    bool settlesEveryGoal() const { return goals() > 0 && blocked + unknown == 0; }

    bool isSuccess() const { return settlesEveryGoal() && faults == 0 && !leftUnchecked; }

    /// "3 of 6 goals covered, 1 infeasible, 2 blocked, 0 unknown"
    std::string tally() const;
};

SuiteOutcome outcomeOf(const TestSuite& suite);

/// Rounded down to a tenth of a percent, so that "100.0%" means all.
std::string percentText(double share);
/// "outputs catch 98.5% of the mutants (405 of 411)"
std::string describeShare(std::ptrdiff_t caught, std::ptrdiff_t catchable);
std::string describe(const MutantTally& mutants);

FaultRecord recordOf(const Machine& machine, const FaultReport& report);
std::vector<FaultRecord> recordsOf(const Machine& machine, std::span<const FaultReport> reports);

/// Adds those that are not known yet. True if there are any.
bool addFaults(std::vector<FaultRecord>& known, std::vector<FaultRecord> more);

/// "division by zero in t1, on the last of these inputs: open go"
std::string describe(const FaultRecord& fault);
/// The reason that a goal is blocked.
std::string reasonBehind(const Fault& fault, const Model& model);

/// The stored faults that a machine still has, found by running their inputs again.
std::vector<FaultRecord> remainingFaults(const MachineRef& machine, const TestSuite& suite);

/// The suite with only what is still true of a machine that may have changed: a proof made on another model becomes
/// unknown, and so does the verdict on an invariant unless it is still broken. A fault that has been fixed is dropped.
TestSuite withoutLapsedVerdicts(TestSuite suite, const MachineRef& machine);

} // namespace pathfront::inline generate
