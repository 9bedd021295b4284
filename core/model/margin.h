#pragma once

#include "core/model/model.h"

// A model with a margin allows an input only while every deadline is that far away, before or after. That is a
// precondition like any other, so all searches keep to it and all proofs rest on it. A hidden constant holds the
// margin. The precondition calls a hidden function, whose body lowering fills with the tests of the timers.

namespace pathfront::inline model {

/// In ms; 0 unless addMargin() has given it one.
std::int64_t marginOf(const Model& model);

/// For a model as written. One with time-outs becomes a statechart. Returns the test that they are all far enough.
Expr addMargin(Model& written, std::int64_t margin);

/// For a statechart that has just been given its timers.
void lowerMargin(Model& model);

/// The variable that counts down the ms for which a time-out that has passed is still too near.
std::optional<int> marginLeftIn(const Model& lowered);

} // namespace pathfront::inline model
