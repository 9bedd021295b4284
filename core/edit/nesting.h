#pragma once

#include "core/edit/draft.h"

#include <set>

// Edits of which state holds which. Each leaves one initial state on the levels that it changes, and indents what it
// moves. The parent 0 stands for the top level.

namespace pathfront::inline edit {

/// Where states go that are put into a parent: into its first region, if it has regions. Refuses a parent that cannot
/// hold states.
ElementId holderOfStates(const SyntaxTree& tree, ElementId parent);

/// With a fresh name. The first state of its level is initial.
ElementId addState(Draft& draft, ElementId parent = 0);
/// Adds a region with one state, to a state or beside a region. A state that has no regions yet first gets one for the
/// states that it holds, or for a new one.
ElementId addRegion(Draft& draft, ElementId state);

/// Moves the states among some elements, with their blocks and the comment lines above them.
void moveStates(Draft& draft, const std::set<ElementId>& elements, ElementId parent);
/// Puts the states among some elements, which must be of one level, into a new state.
ElementId groupStates(Draft& draft, const std::set<ElementId>& elements);
/// Leaves the states that one holds in its place, and returns them. Transitions into it then enter its initial state,
/// and those out of it leave each of its states. Refuses if it has anything that they cannot take over.
std::vector<ElementId> ungroup(Draft& draft, ElementId state);

} // namespace pathfront::inline edit
