#pragma once

#include "core/engine/code_generator.h"

#include <functional>

// The guard index finds the transition that fires without trying every guard. It is a textbook decision tree. Where
// neighbouring guards all bound one cell, and some value parts their bounds, the code compares the cell with that value
// and tries only one side. No guard is compiled twice, and those that may hold together keep their order. A balanced
// tree of n guards takes O(n log^2 n) time to build, and O(log n) comparisons to pass.

namespace pathfront::inline engine {

/// Generates code that tries some transitions, and goes on after itself if none fires. `bounds` are by transition, and
/// `generateOne` generates the same for a single one.
void generateIndexed(CodeGenerator& generator, std::span<int> transitions, std::span<const GuardBounds> bounds,
                     const std::function<void(int)>& generateOne);

} // namespace pathfront::inline engine
