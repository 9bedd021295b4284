#pragma once

#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/layout/ranking.h"

namespace pathfront::inline diagram {

// The layout of states that are all on one level: a flat model, or the children of one container.

/// Up to this many transitions, several styles are tried.
constexpr std::size_t smallDiagram = 120;

/// Asks Graphviz for ranks and then places the layers, or for a very large diagram leaves it all to Graphviz.
Arrangement arrangeLevel(const DiagramContent& content, const ArrangeOptions& options, const std::stop_token& stop);

/// Tries several styles, and keeps the most readable in the frame. A plainer one wins unless another is clearly larger.
Placement layeredPlacement(const DiagramContent& content, const Ranking& ranking, const ArrangeOptions& options,
                           const std::stop_token& stop);

} // namespace pathfront::inline diagram
