#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

// The guided search is the default way to find fronts, and gives a verdict on each target that it does not fire. It has
// the objectives of M-GEO_vsl (Yano, Martins and de Sousa, 2011), but is otherwise our own: it alternates extremal
// optimisation and beam search on a move graph, calls reach() for a target that has not fired, and at last offers each
// target the tests of the others. Each target and run has FrontOptions::evaluations, and up to 30% more for reach().
// See docs/algorithms.md.

namespace pathfront::inline generate {

void searchGuided(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
