#pragma once

#include "core/edit/draft.h"

namespace pathfront::inline edit {

enum class ActionMoment { Entry, Exit };

/// A state's `entry` lines, or its `exit` lines.
std::vector<const SyntaxTree::Entry*> actionsAt(const SyntaxTree& tree, ElementId state, ActionMoment moment);

/// What follows their slashes, as one action.
std::string stateActionOf(const SyntaxTree& tree, ElementId state, ActionMoment moment);

/// Makes `code`, which is what follows the slash, all that a state does at that moment; nothing if it is empty. Its
/// further lines get the block's margin. Comments after the old lines are kept. Refuses a syntax error.
void setStateAction(Draft& draft, ElementId state, ActionMoment moment, std::string_view code);

} // namespace pathfront::inline edit
