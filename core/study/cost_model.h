#pragma once

#include "core/generate/paths/metrics.h"
#include "core/study/report.h"

#include <optional>

namespace pathfront::inline study {

/// Predicts the genetic algorithm's evaluations for a path as exp(intercept + slope * metric), with the metric that
/// fitted best. It knows nothing of the sizes of domains, so it is rough.
struct CostModel {
    /// From `study cost` at full size on the paper's eight models; see docs/papers.md.
    Metric metric = LPEV;
    double intercept = 2.676;
    double slope = 0.699;

    double predict(const PathMetrics& metrics) const;
    /// What a cost study has fitted, if it could.
    static std::optional<CostModel> fittedIn(const StudyReport& report);
};

} // namespace pathfront::inline study
