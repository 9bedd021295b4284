#pragma once

#include "core/engine/machine.h"
#include "core/model/building.h"

// When a transition is tried and when it fires, as typed expressions for criteria and mutants. A transition that has a
// stand-in is taken as that, and so are those in the answers.

namespace pathfront::inline analysis {

/// The transitions that are tried before one, in order.
std::vector<int> transitionsTriedBefore(const Machine& machine, int transition);
/// Those of them that may keep it from firing while its own guard holds. If these fail, so do the others.
std::vector<int> rivalsOf(const Machine& machine, int transition);

/// Conditions for a transition's guard to be tried.
std::vector<Expr> conditionsToBeTried(const Machine& machine, int transition);
/// The same, for use beside its guard, which makes many of them needless.
std::vector<Expr> conditionsBesideGuard(const Machine& machine, int transition);

/// Those and its guard.
Expr firingCondition(const Machine& machine, int transition);
Expr guardOf(const Transition& transition);

} // namespace pathfront::inline analysis
