#pragma once

#include "core/generate/faults/fault_log.h"
#include "core/generate/suites/suite_search.h"
#include "core/search/job.h"

// A pass for criteria that include `complete` makes the complete suite first. Its tests then count as existing ones in
// an ordinary pass for the other criteria, which so cannot change them.

namespace pathfront::inline generate {

SuiteResult makeCompletePass(const MachineRef& machine, const SuiteOptions& options, FaultLog& faults, Job& job,
                             const std::function<void(const SuiteProgress&)>& report);

} // namespace pathfront::inline generate
