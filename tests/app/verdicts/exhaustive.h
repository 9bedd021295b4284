#pragma once

#include "core/generate/mutants/mutant.h"
#include "core/generate/suites/goal_set.h"

#include <set>

// Answers found by sending every input in every configuration, for models of a `finite` shape.

namespace pathfront::testing {

/// Every input with every choice of arguments: each wait up to 6 ms, and each token that such a model can issue.
Inputs alphabetOf(const Machine& machine);

struct Exploration {
    struct Edge {
        std::vector<int> fired; ///< without hidden transitions
        int to = 0;
    };

    bool complete = true;                      ///< false if there were too many configurations
    std::vector<Configuration> configurations; ///< the first is the start, unless that faults
    std::vector<std::vector<Edge>> edges;      ///< by configuration
    std::vector<int> firedAtStart;
    std::vector<bool> met; ///< by goal
    std::set<int> begun;   ///< the transitions whose action starts, also in a step that faults
    std::vector<Fault> faults;

    /// Whether some inputs fire just these transitions.
    bool firesExactly(std::span<const int> path) const;
    /// By configuration: whether it is in a final state, or some inputs lead through one.
    std::vector<bool> canEnd(const Model& model) const;
};

Exploration explore(const GoalSet& goals);

/// The goals of a lowering, on a copy that has only some of its invariants.
GoalSet withInvariants(const MachineRef& real, InstrumentedModel lowering, std::vector<Invariant> kept);

/// The name of a mutant that some inputs show better than `best` says that any can, among the first thousands tried; or
/// nothing.
std::string exposedMutant(const MachineRef& machine, std::vector<Exposure> best);

} // namespace pathfront::testing
