#pragma once

#include "core/analysis/clock_forms.h"
#include "core/generate/mutants/mutation_operators.h"

namespace pathfront::inline generate {

/// A system may keep one timer where the model gives each item a deadline. If a statement stores a moment for one item,
/// this gives the two changes after which all that still count have the latest moment, or the earliest.
std::vector<Change<std::optional<Statement>>> sharedDeadlinesAfter(const Model& model, const ClockForms& forms,
                                                                   const Statement& statement);

} // namespace pathfront::inline generate
