#pragma once

#include "core/engine/machine.h"

#include <span>

// Typed expressions for the instruments of criteria and for mutants.

namespace pathfront::formulas {

Expr truth(bool value);
/// Of type int or real.
Expr number(const TypeRef& type, double value);
Expr binary(Operator op, Expr left, Expr right);
/// The condition, or its negation.
Expr being(bool wanted, Expr condition);
/// From the left, as a balanced tree; true if there are none.
Expr allOf(std::span<const Expr> conditions);

/// The transitions that are tried before one, in order.
std::vector<int> rivalsOf(const Machine& machine, int transition);
/// Conditions for a transition's guard to be tried.
std::vector<Expr> turnOf(const Machine& machine, int transition);
Expr guardOf(const Transition& transition);

} // namespace pathfront::formulas
