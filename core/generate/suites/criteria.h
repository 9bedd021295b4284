#pragma once

#include "core/generate/suites/goal_set.h"

#include <QtGlobal>

namespace pathfront::inline generate {

/// A goal for each declared transition, in order, and no more.
Lowering lowerTransitions(const Model& model);

// What the criterion `transitions` adds on a model with time or tokens.

void addTimeGoals(const Machine& machine, Lowering& result);
void addTokenGoals(const Machine& machine, Lowering& result);

} // namespace pathfront::inline generate
