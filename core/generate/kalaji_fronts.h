#pragma once

#include "core/generate/front_board.h"
#include "core/search/job.h"

namespace pathfront {

/// The rival in the M-GEO_vsl paper: a genetic algorithm chooses a path of fixed length through the target by how easy
/// its guards look, and data for it is drawn at random. Each run gives at most one point.
void searchLikeKalaji(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job);

} // namespace pathfront
