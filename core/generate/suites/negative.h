#pragma once

#include "core/generate/faults/fault_log.h"
#include "core/generate/suites/initial_coverage.h"
#include "core/generate/test_case.h"

// Negative tests send the inputs that a state must ignore. The method is our own. Such an input changes nothing, so it
// is first put into tests that already pass through the state, if possible just before an output that shows that the
// state held. The goals that remain get a tour of their own, with the budgets of initial_coverage.h and shorten.h.
// There is at most one goal for each state and input.

namespace pathfront::inline generate {

/// A goal for each state and input that no transition is sure to take. In the copy, a last transition that does nothing
/// fires where the model ignores the input. There are none under `otherwise unspecified`.
InstrumentedModel instrumentIgnoredInputs(const Machine& machine);

struct NegativeOptions {
    std::vector<Inputs> existing;   ///< count, and are left alone
    std::vector<Inputs> extendable; ///< may take ignored inputs between their own
    int maxLength = PathQuery::kNoLimit;
    std::uint64_t seed = 1;
    std::span<const InvariantStatus> invariants;
};

struct NegativeTests {
    std::vector<Inputs> tests;  ///< the hosts, then those for the goals that they do not pass by
    std::vector<Goal> verdicts; ///< an unknown one may have no reason
    std::vector<ElementId> elements;
    std::int64_t evaluations = 0;
};

/// An ignored input changes nothing, so the hosts meet all that they met before. Throws InputError if there are too
/// many goals.
NegativeTests addNegativeTests(const MachineRef& machine, const NegativeOptions& options, FaultLog& faults, Job& job);

} // namespace pathfront::inline generate
