#pragma once

#include "core/generate/mutants/mutation_operators.h"

namespace pathfront::inline generate {

/// For what the checker makes of `pop` or `remove`: the same, but with the item at either end in place of the right
/// one.
std::vector<Change<std::optional<Statement>>> changesOfItemTaken(const Statement& statement);

/// Whether it is what the checker makes of `m[k] = v`.
bool isInsertion(const Statement& statement);
Expr& valueInserted(Statement& insertion);
/// It keeps the value of a key that is there, adds no new one, puts every key in the first slot, or gives all keys one
/// value or deadline.
std::vector<Change<std::optional<Statement>>> changesOfInsertion(const Model& model, const Statement& insertion);

/// Of one node: `m[k]` takes another entry, `k in m` takes any key, or a function sees only the first item of a list.
std::vector<Change<Expr>> changesOfCollectionUse(const Model& model, const std::vector<Field>& parameters,
                                                 const Expr& node);
/// The same for the `m[k]` in a place such as `m[k].f`.
std::vector<Change<Expr>> changesOfKeyedPlace(const Model& model, const std::vector<Field>& parameters,
                                              const Expr& place);

} // namespace pathfront::inline generate
