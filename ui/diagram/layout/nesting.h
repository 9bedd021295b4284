#pragma once

#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/painting/diagram.h"

namespace pathfront::inline diagram {

/// What puts the states of a level in ranks. The plain way is quick and starts no process.
enum class Ranker { Graphviz, Plain };

/// Lays out all that a container holds, or the whole chart for -1, somewhere near the origin; none of it may be placed
/// yet. It goes from the innermost level outwards, so that each container is one box to the level around it. Returns
/// why Graphviz gave no answer, if it did not.
QString arrangeInside(Diagram& diagram, int container, const ArrangeOptions& options, Ranker ranker,
                      const std::stop_token& stop);

} // namespace pathfront::inline diagram
