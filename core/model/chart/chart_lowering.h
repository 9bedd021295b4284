#pragma once

#include "core/model/model.h"

// A statechart runs as a machine of the core language that has a few hidden states, and keeps in variables which of the
// user's states are active. Its size is that of the transitions with their exits and entries written out, whatever the
// number of regions, and a step follows the algorithm of the W3C's SCXML.
//
// The machine waits in Model::restState. There it tries inputless transitions, then takes the oldest event in hand, and
// last lets time pass. Transitions on what is in hand leave a second state. Either way, a declared transition's guard
// is `when && own`: the first part says that its source is active and its trigger has come, and the second is the
// user's.
//
// Where several transitions can fire on one trigger, that trigger has a state of its own. A hidden transition into it
// chooses them and runs their exits, each declared one is a loop that runs just its action, and a hidden one back runs
// the entries. Each then also has a stand-in with the guard and action that it would have alone, for the searches and
// criteria that read guards. Stand-ins leave the user's states, which nothing enters.

namespace pathfront::inline model {

/// `[else]` must have become a guard. The result has no source map yet, except on its stand-ins.
Model lowerChart(const Model& chart);

/// The user's part of the guard of a transition as it is tried, flat or not; null if it has none.
const Expr* ownGuard(const Model& model, const Transition& tried);

/// The other part, of a statechart's transition or of a flat time-out that has a guard.
inline const Expr& whenOf(const Transition& tried) {
    return tried.guard.value().operands[0];
}

/// The variable that holds the number of the event in hand, by any transition on an event or a deadline.
inline const Expr& eventInHandOf(const Transition& tried) {
    return whenOf(tried).operands[0].operands[0];
}

/// Where the guard of a transition as it is tried is looked at.
inline int stateTriedIn(const Transition& tried) {
    return tried.isStandIn ? tried.target : tried.source;
}

} // namespace pathfront::inline model
