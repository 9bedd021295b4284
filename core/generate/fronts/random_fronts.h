#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

// Random search is the textbook baseline against which the other searches for fronts are measured. Every candidate has
// a random length, random inputs and random arguments. Each target and run executes FrontOptions::evaluations
// candidates of at most FrontOptions::maxLength inputs.

namespace pathfront::inline generate {

void searchAtRandom(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
