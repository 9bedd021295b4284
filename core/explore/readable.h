#pragma once

#include "core/explore/move_rules.h"

#include <functional>

// This replaces the numbers in a test by smaller and rounder ones, wherever the test stays as good. It is a greedy pass
// of our own: each number in turn takes the plainest of a few round values that the caller accepts. There are four such
// values for each decimal digit of the number, and each costs one call of the caller's check, which usually replays the
// test.

namespace pathfront::inline explore {

/// The sum of CellDomain::readabilityCost over all arguments.
double readabilityCostOf(const MoveRules& rules, std::span<const Stimulus> stimuli);

/// `asGood` judges the sequence as it then is. No further number is tried after `trials` calls of it. Returns how many
/// calls it made.
std::int64_t makeReadable(const MoveRules& rules, std::vector<Stimulus>& stimuli, std::int64_t trials,
                          const std::function<bool()>& asGood);

} // namespace pathfront::inline explore
