#pragma once

#include "core/generate/mutants/score.h"
#include "core/generate/test_case.h"

namespace pathfront::inline generate {

/// For each test, what it checks, such as "t3: setPrice in Idle sets price". That is the part of the model with the
/// most mutants that few other tests catch. The score is of those tests, and may be empty. Names may repeat.
std::vector<std::string> namesOfTests(const MachineRef& machine, std::span<const Inputs> tests,
                                      const MutationScore& score);

} // namespace pathfront::inline generate
