#pragma once

#include "core/model/model.h"

#include <span>

namespace pathfront::inline generate {

/// Indices of transitions, inputless ones too, each starting where the last ended and the first in the initial state.
/// Those of a statechart are in the order in which they fire, each from a state that is active by then.
using TransitionPath = std::vector<int>;

/// Reads `t1,t4,"odd name"`; spaces part names too. Throws InputError if they are unknown or do not join up.
TransitionPath parsePath(const Model& model, std::string_view text);
std::string printPath(const Model& model, std::span<const int> path);

} // namespace pathfront::inline generate
