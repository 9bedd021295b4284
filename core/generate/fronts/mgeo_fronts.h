#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

// This runs M-GEO_vsl as published (Yano, Martins and de Sousa, 2011), or its predecessor M-GEO, for every target and
// run of the options. The loop itself is in mgeo_vsl.h. Each target and run takes FrontOptions::evaluations
// evaluations, of sequences of at most FrontOptions::maxLength inputs. Restarts are independent, so threads share them
// out.

namespace pathfront::inline generate {

void searchWithMgeo(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
