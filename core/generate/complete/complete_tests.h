#pragma once

#include "core/engine/inputs.h"
#include "core/generate/complete/complete_suite.h"
#include "core/generate/fronts/front.h"
#include "core/search/job.h"

// The criterion `complete` unfolds a machine, minimises the table, and makes a complete suite for it. See
// docs/complete.md.

namespace pathfront::inline generate {

struct CompleteTestsRequest {
    int extraStates = 0;
    std::optional<int> maxLength; ///< of each new test, with its ending
    std::optional<int> endIn;     ///< a state in which every new test must end
    std::span<const Inputs> existing;
    std::uint64_t seed = 1;
    std::function<void(double)> report; ///< the share of the work that is done; may be empty
};

struct CompleteTests {
    std::vector<Inputs> tests; ///< the new ones
    std::string guarantee;     ///< of those and the existing ones together; empty if there is an obstacle
    std::string obstacle;      ///< why there can be no guarantee, for a person
    std::optional<FaultReport> fault;
    bool isFaultless = false; ///< every step was tried in every configuration, so all invariants hold
};

CompleteTests makeCompleteTests(const MachineRef& machine, const CompleteTestsRequest& request, Job& job);

} // namespace pathfront::inline generate
