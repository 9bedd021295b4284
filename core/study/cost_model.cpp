#include "core/study/cost_model.h"

#include <cmath>

namespace pathfront {

double CostModel::predict(const PathMetrics& metrics) const {
    return std::exp(intercept + slope * metrics[NNEOC]);
}

std::optional<CostModel> CostModel::fittedIn(const StudyReport& report) {
    const auto place = indexOf(report.summary, "predictor");
    if (!place) {
        return std::nullopt;
    }
    const Value::Record& fit = *report.summary[*place].value.as<Value::Record>();
    const CostModel model{*fit[0].value.as<double>(), *fit[1].value.as<double>()};
    return std::isnan(model.slope) ? std::nullopt : std::optional(model);
}

} // namespace pathfront
