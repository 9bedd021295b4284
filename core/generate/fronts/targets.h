#pragma once

#include "core/analysis/solver/prover.h"
#include <span>

// The target of a front is a number: first come the declared transitions, then the model's own goals, and then its
// states. For a goal or a state, the search runs on a copy of the machine with *markers*. Those are hidden transitions,
// one of which fires at the end of the first step that meets it, so every algorithm can treat it as a transition.

namespace pathfront::inline generate {

int targetCount(const Model& model);

inline bool isTransitionTarget(const Model& model, int target) {
    return target < model.declaredTransitions();
}

/// The transition, goal or state.
const Element& elementOfTarget(const Model& model, int target);

/// What a target that is no transition asks for.
OwnGoal goalOfTarget(const Model& model, int target);

/// The targets with a name, which are several for a transition with several sources. A transition comes before a state.
std::vector<int> targetsNamed(const Model& model, std::string_view name);

/// The machine itself, if all the targets are transitions.
MachineRef withMarkersFor(const MachineRef& machine, std::span<const int> targets);

/// Any one of them meets the target, on a machine that has its markers.
std::vector<ReachTarget> reachTargetsOf(const Model& marked, int target);

/// The reason, if value ranges alone show that a target cannot be met.
std::optional<std::string> refuteTarget(const Model& marked, const Prover& prover, int target);

/// The declared transitions on which a target depends directly. For a transition, that is itself. For a goal or a state
/// they are those that it names, that enter a state which it names, or that write a variable which it reads.
std::vector<int> transitionsBehind(const Model& model, int target);

} // namespace pathfront::inline generate
