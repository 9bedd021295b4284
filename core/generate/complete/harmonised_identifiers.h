#pragma once

#include "core/generate/complete/mealy_table.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

// Harmonised identifiers (Luo, Petrenko and Bochmann, 1995) give each state some words, such that any two states have
// words with a common prefix that separates them. Ours come from a greedy adaptive experiment, after Lee and Yannakakis
// (1994): states that have answered alike get the same next inputs, and a new word begins only when no input can
// separate them any more. States of a partial machine that share no such word are separated pair by pair. It takes
// O(n^2 p) steps at worst for n states and p inputs, apart from the searches for pairs, and O(n p log n) as a rule.

namespace pathfront::inline generate {

/// A shortest word that is allowed in two states and separates them; empty if there is none. It adds its steps to
/// `work`.
InputWord shortestSeparator(const MealyTable& table, int first, int second, std::int64_t& work);

struct HarmonisedIdentifiers {
    std::vector<std::vector<InputWord>> words;      ///< for each state; none at all if it gave up or met such a pair:
    std::optional<std::pair<int, int>> inseparable; ///< two states that no allowed word separates
};

/// It gives up if the words would have more than `mostInputs` in all, or once `mayGoOn` refuses the work done so far.
HarmonisedIdentifiers harmonisedIdentifiers(const MealyTable& table, std::int64_t mostInputs,
                                            const std::function<bool(std::int64_t)>& mayGoOn);

} // namespace pathfront::inline generate
