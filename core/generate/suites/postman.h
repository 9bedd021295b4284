#pragma once

#include "core/model/model.h"

namespace pathfront::inline generate {

/// The required transitions in the order of a directed postman's tour (Edmonds and Johnson, 1973) that ignores guards
/// and may restart at no cost. If all that are not closed are required and reachable, no tour has fewer inputs, and
/// none with as few has fewer restarts. Required transitions must be reachable over those that are not closed.
std::vector<int> postmanOrder(const Model& model, const std::vector<bool>& required, const std::vector<bool>& closed);

} // namespace pathfront::inline generate
