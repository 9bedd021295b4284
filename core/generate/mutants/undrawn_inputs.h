#pragma once

#include "core/engine/executor.h"

// A model says that an input without a transition is ignored, but that is what its author is least likely to have
// meant. So the tests for mutants send such an undrawn input only where no other shows a mutant.

namespace pathfront::inline generate {

/// Whether the executor's last input came where no active state of a machine has any transition on it. The executor may
/// be of a copy that has the machine's states.
bool sentUndrawn(const Machine& machine, const Executor& executor, int input);

} // namespace pathfront::inline generate
