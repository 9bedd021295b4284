#pragma once

#include "core/helper/graphviz/protocol.h"

namespace pathfront {

/// Calls Graphviz, which may also abort or never return. Nothing if it reports an error.
std::optional<GraphLayout> runLayout(const GraphShape& shape);

} // namespace pathfront
