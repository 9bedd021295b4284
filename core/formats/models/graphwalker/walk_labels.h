#pragma once

#include "core/formats/models/graphwalker/walk_model.h"

#include <QString>

// The labels that GraphWalker reads from yEd's drawings.

namespace pathfront::inline formats {

/// What follows `INIT:` is added to the model's actions.
void readVertexLabel(const QString& label, WalkVertex& vertex, WalkModel& model);

void readEdgeLabel(const QString& label, WalkEdge& edge);

} // namespace pathfront::inline formats
