#pragma once

#include "core/generate/suites/suite_search.h"
#include "core/search/job.h"

// One pass makes a whole suite with the job's present effort. It is a sequence of our own. For each criterion, the
// initial coverage finds tests and proofs for the goals that earlier tests miss, deadlines get their own tests, and the
// rest is shortened. Mutants come right after the transitions, since their tests meet most other goals. Joined tests
// are then compacted, given their negative inputs and endings, and replayed for the verdicts. Each stage has its own
// budget of work.

namespace pathfront::inline generate {

/// The log keeps the faults from one pass to the next.
SuiteResult makeSuitePass(const MachineRef& machine, const SuiteOptions& options, FaultLog& faults, Job& job,
                          const std::function<void(const SuiteProgress&)>& report);

} // namespace pathfront::inline generate
