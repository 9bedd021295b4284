#pragma once

#include "core/generate/paths/complete_paths.h"
#include "core/generate/paths/path_data.h"

// Paths of statecharts, where one input may fire transitions in several regions and raise more, so that a path cannot
// grow by one transition at a time. Data for a path comes from the portfolio, on a copy of the machine that counts how
// far the path has been followed and faults on leaving it. Complete paths come from a depth-first search of the move
// graph, which remembers where no path goes on.

namespace pathfront::inline generate {

PathData guidedDataInChart(const MachineRef& machine, std::span<const int> path, const std::stop_token& stop);

/// A lap ends where the states that are active after the start are so again.
PathList completePathsInChart(const std::shared_ptr<const MoveRules>& rules, const PathRequest& request,
                              const std::stop_token& stop);

} // namespace pathfront::inline generate
