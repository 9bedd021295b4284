#pragma once

#include "core/generate/fronts/front.h"

// These functions choose tests from fronts, by their inputs and the affecting transitions that they fire. Choices are
// indices into TargetFront::points. A choice from one front takes linear time. A choice from several under a limit on
// inputs is a multiple-choice knapsack, solved by textbook dynamic programming in O(points * inputs). Past kMostWork,
// inputs are counted in larger units and the answer is approximate.

namespace pathfront::inline generate {

std::optional<std::size_t> shortestPoint(const TargetFront& front);
std::optional<std::size_t> mostThoroughPoint(const TargetFront& front);
/// The most thorough with at most so many inputs.
std::optional<std::size_t> bestPointWithin(const TargetFront& front, std::size_t inputs);
/// The point that stands highest above the line from the shortest to the most thorough, after which further inputs gain
/// less. If none is above it, nothing is lost by going on, so it is the most thorough.
std::optional<std::size_t> kneePoint(const TargetFront& front);

/// At most one point of each front, with at most `steps` inputs in all: as many targets as fit, and among those ways
/// the highest sum of the shares of affecting transitions fired.
std::vector<std::optional<std::size_t>> bestSetWithin(const std::vector<std::shared_ptr<const TargetFront>>& fronts,
                                                      std::size_t steps);

} // namespace pathfront::inline generate
