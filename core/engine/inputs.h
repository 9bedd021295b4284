#pragma once

#include "core/engine/machine.h"

namespace pathfront::inline engine {

using Inputs = std::vector<Stimulus>;

/// The same inputs for a copy of a machine, which may number its strings otherwise.
Inputs translate(const Machine& from, const Machine& to, Inputs inputs);

} // namespace pathfront::inline engine
