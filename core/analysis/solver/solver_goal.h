#pragma once

#include "core/analysis/solver/symbolic_run.h"
#include "core/engine/executor.h"

namespace pathfront::inline analysis {

/// What inputs are sought for: a reach target, or a fault.
class SolverGoal {
public:
    SolverGoal(const Model& model, ReachTarget reachTarget);
    SolverGoal(const Model& model, const Fault& sought);

    /// Where, and on what, it happens.
    int state = 0;
    int input = kNoInput;
    int transition = -1;          ///< -1 for a watch
    const Watch* watch = nullptr; ///< null for the others
    Fault fault;                  ///< none for a reach target

    bool timed = false;    ///< it is a time-out
    bool endsStep = false; ///< nothing may fire after the transition

    /// Runs its own reaction, for which the input must have come. Gives the condition for it to happen.
    Term attempt(SymbolicRun& run) const;

    /// What the executor made of some inputs.
    struct Replay {
        bool achieved = false; ///< in the last step, or at the start if there is none
        std::vector<int> fired;
        Fault fault;
        int state = 0; ///< in which it ended or faulted
    };

    /// With no configuration, from the start.
    Replay replay(const MachineRef& machine, const Configuration* from, std::span<const Stimulus> stimuli) const;
};

} // namespace pathfront::inline analysis
