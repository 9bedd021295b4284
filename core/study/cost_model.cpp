#include "core/study/cost_model.h"

#include <algorithm>
#include <cmath>

namespace pathfront::inline study {

double CostModel::predict(const PathMetrics& metrics) const {
    return std::exp(intercept + slope * metrics.at(metric));
}

std::optional<CostModel> CostModel::fittedIn(const StudyReport& report) {
    const auto place = indexOf(report.summary, "predictor");
    if (!place) {
        return std::nullopt;
    }
    const Value::Record& fit = *report.summary[*place].value.as<Value::Record>();
    const auto metric = static_cast<Metric>(
        std::ranges::find(kMetricNames, *fit[0].value.as<std::string>(), &MetricName::name) - kMetricNames.begin());
    return CostModel{metric, *fit[1].value.as<double>(), *fit[2].value.as<double>()};
}

} // namespace pathfront::inline study
