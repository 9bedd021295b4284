#pragma once

#include "core/model/model.h"

namespace pathfront::inline model {

/// Fills Model::places of a model as written, which makes it a statechart. A flat one keeps its meaning.
void addPlaces(Model& model);

} // namespace pathfront::inline model
