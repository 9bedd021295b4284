#pragma once

#include "core/generate/faults/fault_log.h"
#include "core/generate/mutants/mutant_search.h"
#include "core/generate/test_case.h"

namespace pathfront::inline generate {

/// Says what a search has made of each mutant, given the model's faults.
struct MutantVerdicts {
    const MutantSearchResult& found;
    const Model& model;
    std::span<const Goal> transitions; ///< the verdict on each; may be empty
    const FaultLog& faults;

    /// It is covered if an output or a state shows it. An unknown one has no reason.
    Goal asGoal(int mutant) const;
    /// By outputs alone, and without a fingerprint.
    MutantTally tally() const;

private:
    std::optional<std::string> whyBlocked(int mutant, bool isProved) const;
};

} // namespace pathfront::inline generate
