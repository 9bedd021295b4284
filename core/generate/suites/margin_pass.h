#pragma once

#include "core/generate/suites/suite_pass.h"

// A suite with a margin is made for a copy of the machine that allows no input near a deadline; see
// core/model/margin.h. A second pass on the machine itself then says what those tests are worth: which mutants they
// catch, and which others only a nearer input would. It takes about twice as long as one pass.

namespace pathfront::inline generate {

/// The same as makeSuitePass(), for SuiteOptions::margin.
SuiteResult makeMarginPass(const MachineRef& machine, const SuiteOptions& options, FaultLog& faults, Job& job,
                           const std::function<void(const SuiteProgress&)>& report);

} // namespace pathfront::inline generate
