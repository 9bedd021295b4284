#pragma once

#include "core/generate/front_board.h"
#include "core/search/job.h"

namespace pathfront {

/// The plain baseline: every candidate has a random length, random inputs and random arguments.
void searchAtRandom(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job);

} // namespace pathfront
