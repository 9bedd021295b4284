#pragma once

#include "core/formats/statechart/hierarchy.h"

namespace pathfront::inline formats {

/// Turns each history into the targets that lead to it, and gives each state one initial child. A default that does
/// more than the language can say becomes a choice. `chart` has the states of `tree`, and no transition from a history;
/// `defaults` has those, by their history.
void resolvePseudoStates(Chart& chart, const Hierarchy& tree, std::map<int, ChartTransition> defaults);

} // namespace pathfront::inline formats
