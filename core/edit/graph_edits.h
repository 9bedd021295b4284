#pragma once

#include "core/edit/draft.h"

// What drawing does to states and transitions.

namespace pathfront::inline edit {

/// With a fresh name and no label.
ElementId addTransition(Draft& draft, ElementId source, ElementId target);

/// Each with or without its @.
void setTags(Draft& draft, ElementId element, const std::vector<std::string>& tags);

/// `input [guard] / action`, with `after 30s` or `when done` for the input, as users edit it: without the word `on`.
std::string labelOf(const Declaration& transition);
/// Takes what labelOf() gives. Refuses a syntax error, but not an unknown name. An input that is not yet declared may
/// be written with parameters, `pay(amount)` or `pay(amount: int in 1..9)`, and is then declared with them.
void setLabel(Draft& draft, ElementId transition, std::string_view label);

/// The transitions that share a source and the trigger with this one, itself included, in order of priority.
std::vector<ElementId> competitorsOf(const SyntaxTree& tree, ElementId transition);

} // namespace pathfront::inline edit
