#pragma once

#include "ui/diagram/layout/nesting.h"

namespace pathfront::inline diagram {

// Room for the states that have no position, among those that have.

void fitInFlat(const DiagramContent& content, Placement& placement);

/// A container in which nothing is placed is laid out as a whole, at its centre in `known` if that has one. Returns why
/// Graphviz gave no answer, if it did not.
QString fitInNested(Diagram& diagram, const Placement& known, const ArrangeOptions& options, Ranker ranker,
                    const std::stop_token& stop);

} // namespace pathfront::inline diagram
