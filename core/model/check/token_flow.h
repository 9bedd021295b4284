#pragma once

#include "core/model/model.h"

// A test learns a token only from an output. This follows each `let id = new token` through an action, as a forward
// must-analysis of the places that surely hold it, and so errs only toward refusing. It takes one pass for each token.

namespace pathfront::inline model {

/// Where the action makes a token that it does not emit on every way.
std::vector<Span> tokensNotEmitted(const Model& model, const std::vector<Statement>& action);

} // namespace pathfront::inline model
