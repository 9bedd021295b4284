#pragma once

#include "core/helper/graphviz/protocol.h"

#include <vector>

namespace pathfront::inline helper {

/// Stands in for Graphviz, in linear time: ranks with no edge inside one for Layers, a grid for Springs.
GraphLayout plainLayout(const GraphShape& graph);

/// Every node once, following edges from the first node.
std::vector<int> breadthFirstOrder(const GraphShape& graph);

} // namespace pathfront::inline helper
