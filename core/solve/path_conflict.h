#pragma once

#include "core/engine/machine.h"

#include <span>
#include <stop_token>

namespace pathfront {

/// If it is proved that no inputs fire a path from the start, the reason: guards that cannot all come out as they must,
/// none of which could be left out.
std::optional<std::string> conflictIn(const Machine& machine, std::span<const int> path,
                                      const std::stop_token& stop = {});

} // namespace pathfront
