#pragma once

#include "core/helper/graphviz/protocol.h"

namespace pathfront::inline formats {

/// Graphviz forgets where it read a thing. This finds each node, cluster and edge of a graph again in its text.
void markDotLines(DotGraph& graph, const QString& text);

/// 0 if it was not found.
int dotLineOf(const DotObject& object);

} // namespace pathfront::inline formats
