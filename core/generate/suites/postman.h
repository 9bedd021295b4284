#pragma once

#include "core/model/model.h"

// The directed postman's tour (Edmonds and Johnson, 1973) orders the required transitions so that a tour through them
// is short. It ignores guards, and may restart at no cost in inputs. A flow of least cost balances each state's
// arrivals and departures, and Hierholzer's algorithm then walks an Euler tour. Each round of the flow is one
// Bellman-Ford search, O(states * transitions) at worst, and there is at most about one round for each required
// transition. It needs no budget.

namespace pathfront::inline generate {

/// The required transitions in the order of the tour. If all that are not closed are required and reachable, no tour
/// has fewer inputs, and none with as few has fewer restarts. Required transitions must be reachable over those that
/// are not closed.
std::vector<int> postmanOrder(const Model& model, const std::vector<bool>& required, const std::vector<bool>& closed);

} // namespace pathfront::inline generate
