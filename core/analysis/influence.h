#pragma once

#include "core/analysis/dependence/control_kind.h"
#include "core/model/model.h"

// This analysis explains why a transition is among a target's affecting or critical ones, by a shortest chain of
// dependences from it to the target. It is a textbook breadth-first search backward from the target, over the relations
// in dependence/. It visits each transition once, and so costs about as much as Dependence::setsOf().

namespace pathfront::inline analysis {

struct Influence {
    enum class Kind {
        Target,
        Data,    ///< it writes what `on` reads
        Control, ///< it decides whether the source of `on` is reached
        Critical ///< it is not affecting, but leaves the same state as `on`, which is
    };

    int transition = 0;
    Kind kind = Kind::Target;
    int on = -1;                ///< a transition
    std::vector<int> variables; ///< for Data: those that the one writes and the other reads
};

/// One link for each affecting transition, nearest to the target first, and then one for each critical transition.
/// Following `on` gives a shortest chain to the target.
std::vector<Influence> influencesOn(const Model& model, ControlKind kind, int target);

/// The links from a transition to the target; empty if it has no influence.
std::vector<Influence> chainFrom(const std::vector<Influence>& influences, int transition);

/// Every data and control dependence between some transitions.
std::vector<Influence> influencesAmong(const Model& model, ControlKind kind, const std::vector<int>& transitions);

} // namespace pathfront::inline analysis
