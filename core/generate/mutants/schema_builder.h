#pragma once

#include "core/generate/mutants/mutant.h"

#include <span>

// The schema builder lists a model's mutants, and puts many of them into one model, so that they are compiled once and
// not one by one. That is a mutant schema (Untch, Offutt and Harrold, 1993). Each change stands beside what it
// replaces, behind a test of a selector variable. The schema is as large as the model and all the changed copies of its
// parts together, and Mutant::kMost limits the mutants.

namespace pathfront::inline generate {

/// Those of functions first, then those of states and of transitions, in file order. Throws InputError past
/// Mutant::kMost.
std::vector<Mutant> mutantsOf(const Model& model);

/// One model that holds many mutants.
struct SchemaModel {
    /// It has the states, inputs and outputs of the model. Its initial state is an extra one, from which the extra
    /// input `boot` leads to the model's, so that a mutant can be chosen before anything fires.
    Model model;
    int selector = 0; ///< the variable that is 0 for the model and i + 1 for mutant i; nothing writes it
    int boot = 0;
};

/// `mutants` is a run of mutantsOf() that has all or none of each owner's.
SchemaModel buildSchema(const Model& model, std::span<const Mutant> mutants);

} // namespace pathfront::inline generate
