#pragma once

#include "core/analysis/solver/symbolic_run.h"
#include "core/generate/mutants/schema.h"

#include <set>

// The product runs the model and one mutant through a reaction on the same unknown arguments, and gives the condition
// under which they differ. It is the textbook product of two machines, built on terms. Every transition that the model
// may take is paired with every one that the mutant may, so the time is at least quadratic in the transitions that
// share the state and input.

namespace pathfront::inline generate {

/// The model and a mutant, run on terms with the same arguments.
struct RunPair {
    SymbolicRun model;
    SymbolicRun mutant;
};

/// All that the two can do in one reaction.
struct JointReaction {
    static constexpr int kRefused = -1;

    /// A way in which they may stay alike.
    struct Way {
        std::pair<int, int> fired; ///< by the model and by the mutant: a transition of the schema, or kRefused
        int target = 0;            ///< of the model
        int mutantTarget = 0;
        Term condition = Term::False;
        RunPair after;
    };

    std::vector<Way> ways; ///< without that in which both refuse
    /// That what is compared differs, that the mutant crashes, or that only one fires a transition without an input.
    Term differs = Term::False;
};

/// The trigger is the model's. Given the state of the mutant, only outputs are compared, and the two may part ways.
JointReaction reactJointly(Terms& terms, const Machine& machine, RunPair runs, MutantSchema::Trigger trigger,
                           std::optional<int> mutantState = {});

/// The observed cells in which the two have other terms after a way: among those written, and some `suspects`.
std::set<int> cellsApart(const MutantSchema& schema, const JointReaction::Way& way, std::set<int> suspects = {});
/// That a way is taken, and leaves one of some cells with different values.
Term valuesDifferIn(Terms& terms, const JointReaction::Way& way, const std::set<int>& cells);

/// A run of a mutant that has the model's values, but for those in `own`.
SymbolicRun mutantRun(Terms& terms, const MutantSchema& schema, int mutant, const SymbolicRun& model,
                      std::map<int, Term> own = {});

} // namespace pathfront::inline generate
