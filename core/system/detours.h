#pragma once

#include "core/explore/move_graph.h"
#include "core/system/variation.h"

// The detour finder asks the model for shorter ways through a failing trace than deleting steps could give. It is a
// textbook breadth-first search of the move graph from one step of the trace, which also tries the trace's own
// arguments. It expands at most kNodesFromTheStart nodes, or kNodesFromWithin if it begins at a later step, and never
// runs the real system.

namespace pathfront::inline system {

class DetourFinder {
public:
    DetourFinder(const MachineRef& machine, std::stop_token stop);

    /// Cuts that leave the trace after `from` steps, and either rejoin it in the same state or end with its last input.
    /// All shorten it, and those that shorten it most come first.
    std::vector<TraceVariations::Cut> find(const TraceVariations& trace, std::size_t from);

private:
    std::stop_token stop_;
    std::shared_ptr<const MoveRules> rules_;
    std::optional<MoveGraph> graph_;
};

} // namespace pathfront::inline system
