#pragma once

#include "core/generate/fronts/front.h"

// How a front came to be, from TargetFront::history.

namespace pathfront::inline generate {

/// The front as it stood after some evaluations, shortest first.
std::vector<FrontHistoryEntry> frontAt(const TargetFront& front, std::int64_t evaluations);

/// The share, from 0 to 1, that some points dominate of the box from the ideal point to F1 = A + 1 and F2 = maxLength
/// + 1.
double hypervolumeOf(const std::vector<std::array<double, 2>>& objectives, int affectingCount, int maxLength);

/// That share after each entry of the history, as (evaluations, share).
std::vector<std::pair<std::int64_t, double>> hypervolumeCurve(const TargetFront& front, int maxLength);

} // namespace pathfront::inline generate
