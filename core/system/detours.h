#pragma once

#include "core/explore/move_graph.h"
#include "core/system/variation.h"

namespace pathfront::inline system {

/// Asks the model for shorter ways through a trace than deleting steps could give.
class DetourFinder {
public:
    DetourFinder(const MachineRef& machine, std::stop_token stop);

    /// Cuts that leave the trace after `from` steps, and either rejoin it in the same state or end with its last input.
    /// All shorten it, and those that shorten it most come first. The search is breadth-first, and bounded.
    std::vector<TraceVariations::Cut> find(const TraceVariations& trace, std::size_t from);

private:
    std::stop_token stop_;
    std::shared_ptr<const MoveRules> rules_;
    std::optional<MoveGraph> graph_;
};

} // namespace pathfront::inline system
