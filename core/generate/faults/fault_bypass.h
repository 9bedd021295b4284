#pragma once

#include "core/engine/fault.h"

#include <span>

// The bypass is a copy of a model that does all that the model does, and goes on where that would fault. It stands for
// the model as it might be once its faults are fixed. The transformation is our own: each statement or condition that
// may fault is put behind a test for that fault, and is then skipped or given any value. It takes one pass over the
// guards and actions, and adds a transition to each state if values are to be guessed.

namespace pathfront::inline generate {

/// Which faults a copy of a model gets past, beyond the hazards (see hazards.h), which it always does.
struct Bypass {
    std::vector<Invariant> keptInvariants;
    /// Whether what a faulty statement would have written, or a faulty condition, may then be anything. Otherwise the
    /// statement is skipped and the condition is false, which adds no input and so leaves a small model small.
    bool guesses = false;
    /// Faults that no hazard describes, such as an overflow. Their operations may be passed at any time.
    std::vector<Fault> others;
};

/// Indices stay as they are; the inputs that it adds, by which it guesses, come last.
Model withBypass(Model model, const Bypass& bypass);

/// Whether the operation of a fault is part of some statements, or of a function that they call.
bool liesIn(const Fault& fault, std::span<const Statement> statements, const Model& model);
bool liesIn(const Fault& fault, const Expr& expr, const Model& model);

} // namespace pathfront::inline generate
