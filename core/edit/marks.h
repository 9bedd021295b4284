#pragma once

#include "core/edit/draft.h"

// The words `initial`, `final` and `choice` on a state.

namespace pathfront::inline edit {

/// Takes the mark from any state beside it.
void setInitial(Draft& draft, ElementId state);
void clearInitial(Draft& draft, ElementId state);
/// Marks one of the states directly inside another, or at the top level for 0, if none of them is initial.
void ensureInitial(Draft& draft, ElementId parent);

// A state is not both of these, and neither of them holds states.
void setFinal(Draft& draft, ElementId state, bool final);
void setChoice(Draft& draft, ElementId state, bool choice);

} // namespace pathfront::inline edit
