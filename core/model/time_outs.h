#pragma once

#include "core/model/model.h"

// The time-outs of one state share a deadline if they have the same Transition::after. The checker sees to it that
// this also holds for those with a `delay` or `within`.

namespace pathfront::inline model {

/// Of a model as written.
bool hasTimeOuts(const Model& model);

/// The time of a time-out as written, as a model spells it: "30s", "due - now".
std::string printTime(const Model& model, const Transition& timeOut);

/// The same with its word: "after 30s", "within 2s".
std::string printTimeOut(const Model& model, const Transition& timeOut);

/// Whether an expression reads `now`, through calls too.
bool readsNow(const Model& model, const Expr& expr);

} // namespace pathfront::inline model
