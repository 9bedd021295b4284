#pragma once

#include "core/model/model.h"

// An input is not allowed while what it `requires` is false or, under `otherwise unspecified`, while no transition
// takes it. lower() puts each precondition before the guards of its input, so to every back end such an input fires
// nothing and changes nothing. Two places then keep it out of tests: a watch holds only whileAllowed(), and the Tracer,
// which makes every test, records no step for it.

namespace pathfront::inline model {

/// Whether any input may ever be not allowed.
bool restrictsInputs(const Model& model);

/// The test for `active(state)` in a precondition or a goal of a flat model, which has no variable for its state. It
/// means nothing until inState() has settled it.
Expr flatActiveTest(const Model& model, int state);

/// A precondition or a goal's condition as it is in one state. An id serves also in a copy that splits the states.
Expr inState(const Model& model, Expr condition, ElementId state);

/// What an input requires in a state of the core language; nothing if it requires nothing or is kNoInput.
std::optional<Expr> preconditionIn(const Model& model, int state, int input);

/// That an input is allowed in a state of a lowered model, and a condition holds.
Expr whileAllowed(const Model& model, int state, int input, Expr condition);

/// Puts each precondition before the guards of its input.
void lowerPreconditions(Model& model);

} // namespace pathfront::inline model
