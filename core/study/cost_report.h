#pragma once

#include "core/generate/paths/metrics.h"
#include "core/study/study.h"

namespace pathfront::inline study {

/// One run of the genetic algorithm that the cost study keeps.
struct CostRun {
    std::size_t model = 0;
    bool repeats = false; ///< of the paths that repeat one equality, which are reported apart
    TransitionPath path;
    PathMetrics metrics{};
    double evaluations = 0;
    double generations = 0;
    double guidedEvaluations = 0;
};

/// `failed` counts the paths that were replaced: by model, and after the last model for those that repeat.
StudyReport costReport(const std::vector<StudyModel>& models, const std::vector<CostRun>& runs,
                       const std::map<std::size_t, int>& failed);

} // namespace pathfront::inline study
