#pragma once

#include "core/model/model.h"

namespace pathfront::inline analysis {

/// What a transition does with variables. Each list holds indices into Model::variables, in order.
struct Effects {
    std::vector<int> reads;      ///< in its guard, its action or a function they call, before surely overwriting them
    std::vector<int> writes;     ///< on some branch, whole or in part; a stored parameter counts
    std::vector<int> overwrites; ///< whole, on every branch
    bool operator==(const Effects&) const = default;
};

Effects effectsOf(const Model& model, const Transition& transition);

/// Also in the functions that it calls, in order.
std::vector<int> variablesReadBy(const Model& model, const Expr& condition);

/// One for each transition.
std::vector<Effects> effectsOf(const Model& model);

/// Only of the declared transitions, on the declared variables. An `[else]` reads what the other guards do.
std::vector<Effects> declaredEffectsOf(const Model& model);

} // namespace pathfront::inline analysis
