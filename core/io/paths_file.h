#pragma once

#include "core/paths/path.h"

namespace pathfront {

/// JSON, one path a line: `{"paths": [{"path": ["t1", "t4"], "LP": 2, "NV": 5, ...}]}`.
std::string printPaths(const Model& model, const std::vector<TransitionPath>& paths);

} // namespace pathfront
