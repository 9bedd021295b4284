#pragma once

#include "core/analysis/dependence/dependence.h"

namespace pathfront::testing {

/// Dependence worked out slowly, from the definitions, for small models. Edges are sorted.
std::vector<DependenceEdge> controlByDefinition(const Model& model, ControlKind kind);
std::vector<DependenceEdge> dataByDefinition(const Model& model);
TargetSets setsByDefinition(const Model& model, const std::vector<DependenceEdge>& edges, int target);

} // namespace pathfront::testing
