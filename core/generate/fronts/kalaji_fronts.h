#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

namespace pathfront::inline generate {

/// The rival in the M-GEO_vsl paper: a genetic algorithm chooses a path of fixed length through the target by how easy
/// its guards look, and data for it is drawn at random. Each run gives at most one point.
void searchLikeKalaji(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
