#pragma once

#include "core/engine/machine.h"
#include "core/model/building.h"

// Typed expressions for the instruments of criteria and for mutants.

namespace pathfront::formulas {

/// The transitions that are tried before one, in order.
std::vector<int> rivalsOf(const Machine& machine, int transition);
/// Conditions for a transition's guard to be tried.
std::vector<Expr> turnOf(const Machine& machine, int transition);
Expr guardOf(const Transition& transition);

} // namespace pathfront::formulas
