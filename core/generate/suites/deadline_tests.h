#pragma once

#include "core/generate/suites/initial_coverage.h"

namespace pathfront::inline generate {

/// A test of the instrumented machine, and the goal that it was made for.
struct DeadlineTest {
    int goal = 0;
    Inputs inputs;
};

/// A short test for each wanted goal at a deadline. It goes on with inputs to which a system on the
/// other side of the deadline would give other outputs, since an adapter need not report its state. A goal for which
/// none are found gets no test.
std::vector<DeadlineTest> deadlineTests(const InitialCoverage& initialCoverage, const std::vector<bool>& wanted,
                                        Job& job);

} // namespace pathfront::inline generate
