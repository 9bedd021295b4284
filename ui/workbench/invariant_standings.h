#pragma once

#include "ui/forms/invariant_standing.h"
#include "ui/workbench/workspace.h"

namespace pathfront {

/// Empty until the deep check is done.
InvariantStandings invariantStandingsIn(const Workspace& workspace);

} // namespace pathfront
