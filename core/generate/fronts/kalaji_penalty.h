#pragma once

#include "core/model/model.h"

#include <span>

// The penalty says how hard a path's guards look, judged from the assignments before them without running anything. It
// is the fitness of Kalaji, Hierons and Swift (2009). Only their outline is known to us, so the figures are our own;
// see docs/algorithms.md. It takes one pass over the guards and actions of the path.

namespace pathfront::inline generate {

constexpr double kContradiction = 10'000;

double pathPenalty(const Model& model, std::span<const int> path);

} // namespace pathfront::inline generate
