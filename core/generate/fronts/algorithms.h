#pragma once

#include "core/generate/fronts/shared_archive.h"
#include "core/search/job.h"

// The searches for fronts. Each spreads its work with the job, and posts what it finds to the archive.

namespace pathfront::inline generate {

/// It calls `judgeRefuted` whenever it has proved targets infeasible, with Portfolio::provedFaultless().
void searchGuided(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job,
                  const std::function<void(bool)>& judgeRefuted);
void searchWithMgeo(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);
void searchLikeKalaji(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);
void searchAtRandom(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job);

} // namespace pathfront::inline generate
