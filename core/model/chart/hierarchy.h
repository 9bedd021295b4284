#pragma once

#include "core/model/model.h"

#include <span>

// What the nesting of states implies, in the terms of the W3C's SCXML. Each function takes a model as written, flat or
// not, in which the states and the transition in question have no errors. kNoState stands for the top level.

namespace pathfront::inline model {

/// Whether a state is `outer` or lies inside it.
bool isWithin(const Model& model, int state, int outer);
bool hasRegions(const Model& model, int state);

/// A final state inside another ends only that one.
inline bool endsTheMachine(const State& state) {
    return state.final && state.parent == kNoState;
}

/// The innermost region that is or holds a state; kNoState if there is none.
int regionOf(const Model& model, int state);
/// The child of `outer` that is or holds a state, which must lie inside it.
int childToward(const Model& model, int outer, int state);
/// The innermost state that is or holds both.
int commonAncestor(const Model& model, int a, int b);
/// Whether they lie in different regions of one state.
bool areOrthogonal(const Model& model, int a, int b);
bool mayBeActiveTogether(const Model& model, int a, int b);
/// The states without children that are or lie inside one, in file order.
std::vector<int> leavesWithin(const Model& model, int state);
/// Whether the transitions of `a` are tried before those of `b`: inner states first, and then in file order.
bool isTriedBefore(const Model& model, int a, int b);

/// None if it stays.
std::vector<Target> targetsOf(const Transition& transition);
/// The innermost state that a transition with a target neither exits nor enters.
int domainOf(const Model& model, const Transition& transition);
/// Whether two would exit a common state if both their sources were active.
bool haveNestedDomains(const Model& model, const Transition& a, const Transition& b);
/// Every state that it may exit, in file order.
std::vector<int> statesExitedBy(const Model& model, const Transition& transition);
/// Every state that it may enter, in file order. Without `restores`, as if each history had nothing to restore.
std::vector<int> statesEnteredBy(const Model& model, const Transition& transition, bool restores = true);
/// In file order.
std::vector<int> statesEnteredAtStart(const Model& model);
/// Those that may be active after a transition, whatever the guards, given those that may have been. In file order.
std::vector<int> statesActiveAfter(const Model& model, const Transition& transition, std::vector<int> before);
/// The child of a state without regions that is entered on the way to some targets, or else by default.
int childToEnter(const Model& model, int state, std::span<const Target> targets);

/// The test for `active(state)`, in a statechart.
Expr activeTest(const Model& model, int state);

} // namespace pathfront::inline model
