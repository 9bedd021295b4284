#pragma once

#include "core/model/model.h"

// Where the system may choose, the model reads a hidden variable. lower() gives each input a hidden parameter for every
// choice that its step may meet, so the machine stays deterministic: searches plan a choice as they do an argument, and
// proofs hold whatever is chosen, unless mayRepeatAChoice(). A system is judged by trying every way; see
// BranchingExecutor.

namespace pathfront::inline model {

/// Returns its index in Model::choices.
int addChoice(Model& model, int ways, Span span);

/// That the system takes one way of an `either`.
Expr choiceTest(const Model& model, int choice, int way);

/// Whether one `either` may run twice in a step. Its one parameter then leaves ways out, so nothing can be proved.
bool mayRepeatAChoice(const Model& model);

/// Whether it has `either`, `within` or `unordered`.
bool allowsSeveralReplies(const Model& model);

/// A lowered model in which every step that leaves the system a choice breaks an invariant. A search on it finds only
/// tests that work whatever is chosen.
Model withChoicesForbidden(Model model);

/// `?2?1`, as it follows an input. People count ways from 1.
std::string printChoices(std::span<const std::int64_t> choices);

/// The last step of lower(). A choice that a timer names belongs to `wait`.
void lowerChoices(const Model& written, Model& model);

} // namespace pathfront::inline model
