#pragma once

#include "core/generate/front_board.h"
#include "core/search/job.h"

namespace pathfront {

/// M-GEO_vsl as published, or its predecessor M-GEO, for every target and run of the options.
void searchWithMgeo(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job);

} // namespace pathfront
