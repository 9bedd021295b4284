#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

namespace pathfront::inline generate {

/// M-GEO_vsl as published, or its predecessor M-GEO, for every target and run of the options.
void searchWithMgeo(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
