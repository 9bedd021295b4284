#pragma once

#include "core/generate/fronts/front.h"
#include <span>

// These functions choose a test from a front, by its inputs and its height. Choices are indices into
// TargetFront::points, and take linear time.

namespace pathfront::inline generate {

std::optional<std::size_t> shortestPoint(const TargetFront& front);
std::optional<std::size_t> mostThoroughPoint(const TargetFront& front);
/// The most thorough with at most so many inputs.
std::optional<std::size_t> bestPointWithin(const TargetFront& front, std::size_t inputs);
/// Of some places, each with its inputs and its height, from the shortest to the highest: the one that stands highest
/// above the line between those two, after which further inputs gain less. If none is above it, nothing is lost by
/// going on, so it is the last.
std::size_t kneeOf(std::span<const std::array<std::int64_t, 2>> places);

std::optional<std::size_t> kneePoint(const TargetFront& front);

} // namespace pathfront::inline generate
