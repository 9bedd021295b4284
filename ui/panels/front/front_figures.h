#pragma once

#include "ui/panels/front/front_chart.h"
#include "ui/panels/front/search_record.h"

// A front's figures, for the chart and for a spreadsheet.

namespace pathfront::inline panels {

/// None of them is picked or flagged.
std::vector<ChartPoint> chartPointsOf(const TargetFront& front);
/// The front as it stood after some evaluations.
std::vector<ChartPoint> chartPointsAt(const TargetFront& front, std::int64_t moment);
/// The candidates that had been on the front, and beaten, by then.
std::vector<ChartPoint> dominatedAt(const TargetFront& front, std::int64_t moment);

/// Headings, then a row for each point of each run, and if asked for each dominated candidate of the first.
QList<QStringList> figuresOf(const std::vector<FoundFront>& runs, bool dominated);

} // namespace pathfront::inline panels
