#pragma once

#include "core/paths/metrics.h"
#include "core/study/report.h"

#include <optional>

namespace pathfront {

/// Predicts the genetic algorithm's evaluations for a path as exp(intercept + slope * NNEOC). It knows nothing of the
/// sizes of domains, so it gives an order of magnitude at best.
struct CostModel {
    /// From `study cost` at full size on the paper's eight models; see docs/papers.md.
    double intercept = 0;
    double slope = 0;

    double predict(const PathMetrics& metrics) const;
    /// What a cost study has fitted, if it could.
    static std::optional<CostModel> fittedIn(const StudyReport& report);
};

} // namespace pathfront
