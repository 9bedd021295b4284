#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

namespace pathfront::inline generate {

/// The plain baseline: every candidate has a random length, random inputs and random arguments.
void searchAtRandom(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
