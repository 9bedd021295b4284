#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

// This search follows the outline of Kalaji, Hierons and Swift (2009), with which the M-GEO_vsl paper compares itself;
// the genetic operators are our own. A genetic algorithm chooses a path of fixed length through the target by how easy
// its guards look, and data for it is drawn at random. Each run scores up to FrontOptions::evaluations paths, executes
// up to kDataDraws sets of data, and gives at most one point.

namespace pathfront::inline generate {

void searchLikeKalaji(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
