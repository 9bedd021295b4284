#pragma once

#include "core/generate/front_board.h"
#include "core/search/job.h"

namespace pathfront {

/// M-GEO_vsl made aware of the model, with a verdict on each target that it does not fire. See docs/algorithms.md.
void searchGuided(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job);

} // namespace pathfront
