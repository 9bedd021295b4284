#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

namespace pathfront::inline generate {

/// M-GEO_vsl made aware of the model, with a verdict on each target that it does not fire. See docs/algorithms.md.
void searchGuided(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
