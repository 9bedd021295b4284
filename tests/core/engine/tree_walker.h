#pragma once

#include "core/engine/trace.h"

namespace pathfront::testing {

/// A second opinion on the executor: walks the typed tree over plain values. Of a fault it gives only the kind.
Trace walkTree(const Machine& machine, std::span<const Stimulus> stimuli);

} // namespace pathfront::testing
