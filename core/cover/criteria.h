#pragma once

#include "core/cover/goal_set.h"

namespace pathfront {

/// For any criterion but mutants, which core/mutate handles.
Lowering lower(const Machine& machine, Criterion criterion);

// The criteria that have files of their own.

Lowering lowerDefUse(const Machine& machine);
Lowering lowerConditions(const Machine& machine);
Lowering lowerBoundaries(const Machine& machine);

} // namespace pathfront
