#pragma once

#include "core/generate/mutants/mutation_operators.h"

namespace pathfront::inline generate {

/// For what the checker makes of `pop` or `remove`: the same, but with the item at either end in place of the right
/// one.
std::vector<Change<std::optional<Statement>>> changesOfItemTaken(const Statement& statement);

} // namespace pathfront::inline generate
