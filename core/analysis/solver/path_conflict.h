#pragma once

#include "core/engine/machine.h"

#include <span>
#include <stop_token>

// This explains why no inputs fire a given path, by naming a minimal set of guards that cannot all come out as the path
// needs. It is the textbook minimisation of an unsatisfiable core by deletion: Z3 gives a core, and each member in turn
// is left out if the rest still conflict. That takes about one check for each member, and each check has a budget that
// grows linearly with the length of the path.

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
