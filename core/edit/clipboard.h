#pragma once

#include "core/edit/draft.h"

#include <set>

namespace pathfront::inline edit {

/// Some states and transitions as model text: with what those states hold, the transitions between them, the
/// declarations that they all need, and their stored layout. Invariants and goals come along with all the states.
std::string copyOf(const SyntaxTree& tree, const std::set<ElementId>& elements);

/// Adds the states and transitions of a model text, under new names where theirs are taken, and the other declarations
/// whose names are not here yet. Positions are moved so that their middle is at `centre`. Returns the new states and
/// transitions. Refuses text that is not a model. The outermost states go into `parent`. Regions become states there,
/// unless all are regions and `parent` is or has one.
std::vector<ElementId> paste(Draft& draft, std::string_view text, Point centre, ElementId parent = 0);

} // namespace pathfront::inline edit
