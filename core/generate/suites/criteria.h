#pragma once

#include "core/generate/suites/goal_set.h"

namespace pathfront::inline generate {

/// For any criterion but mutants, which core/mutate handles.
Lowering lower(const Machine& machine, Criterion criterion);

/// A goal for each declared transition, in order, and no more.
Lowering lowerTransitions(const Model& model);

// What the criterion `transitions` adds on a model with time or tokens.

void addTimeGoals(const Machine& machine, Lowering& result);
void addTokenGoals(const Machine& machine, Lowering& result);

// The criteria that have files of their own.

Lowering lowerDefUse(const Machine& machine);
Lowering lowerConditions(const Machine& machine);
Lowering lowerBoundaries(const Machine& machine);

} // namespace pathfront::inline generate
