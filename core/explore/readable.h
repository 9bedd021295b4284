#pragma once

#include "core/explore/move_rules.h"

#include <functional>

namespace pathfront::inline explore {

/// The sum of CellDomain::oddness over all arguments.
double oddnessOf(const MoveRules& rules, std::span<const Stimulus> stimuli);

/// Replaces numbers by smaller and rounder ones wherever `asGood` still holds of the sequence, with at most `trials`
/// calls of it. Returns how many it made.
std::int64_t makeReadable(const MoveRules& rules, std::vector<Stimulus>& stimuli, std::int64_t trials,
                          const std::function<bool()>& asGood);

} // namespace pathfront::inline explore
