#pragma once

#include "core/engine/machine.h"

#include <span>
#include <stop_token>

namespace pathfront::inline analysis {

/// Why no inputs fire exactly a path from the start. At most one is set, and neither without a proof.
struct PathConflict {
    /// Guards that cannot all come out as they must, none of which could be left out.
    std::string reason;
    /// If it is a model fault that stands in the way: inputs that run into it. They have not been replayed.
    std::optional<std::vector<Stimulus>> faulty;
};

PathConflict conflictIn(const MachineRef& machine, std::span<const int> path, const std::stop_token& stop = {});

} // namespace pathfront::inline analysis
