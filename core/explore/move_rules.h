#pragma once

#include "core/analysis/liveness.h"
#include "core/analysis/slice.h"
#include "core/engine/executor.h"
#include "core/explore/cell_domain.h"
#include "core/explore/time_and_tokens.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <stop_token>

namespace pathfront::inline explore {

/// Whether a token among the arguments may go into a variable. Tokens that no variable holds are otherwise all alike.
bool storesAToken(const std::vector<Statement>& statements);

/// What all move graphs of one machine have in common. Safe to share between threads.
class MoveRules {
public:
    /// The arguments of one input.
    struct InputSpace {
        std::vector<CellDomain> domains;
        Cells plainest;
        std::vector<Cells> all; ///< plainest first; empty unless there are only a few. Their tokens are never issued
    };

    /// How the arguments of one transition bear on later guards.
    struct Influence {
        std::vector<int> cells;              ///< of the arguments that reach a live variable
        std::vector<const Expr*> conditions; ///< that read such a variable and no parameter
        /// Constants of guards that weigh such a variable against their own parameters.
        std::vector<double> comparedConstants;
        bool weighed = false;       ///< whether there is such a guard
        std::vector<int> selectors; ///< the cells that choose which element or bit is written
    };

    /// The transitions that leave one state on one input, and then the stand-ins that are tried there.
    struct Reaction {
        int input = 0;
        std::vector<int> transitions;
        std::vector<CellBound> bounds; ///< on variables; outside them the input is ignored, and no watch holds

        bool mayHappen(const Cell* variables) const {
            for (const CellBound& bound : bounds) {
                if (!bound.holds(variables[bound.cell])) {
                    return false;
                }
            }
            return true;
        }
    };

    explicit MoveRules(MachineRef machine);

    const MachineRef& machine() const { return machine_; }

    const Liveness& liveness() const { return liveness_; }

    const TimeAndTokens& timeAndTokens() const { return timeAndTokens_; }

    /// Sets a variable back to its first value.
    void forget(int variable, Cells& variables) const {
        const Variable& known = machine_->model().variables[variable];
        std::copy_n(&machine_->initial().variables.cells[known.offset], known.type->cells,
                    &variables.cells[known.offset]);
    }

    /// Forgets the variables that are dead in a state, and the time that no longer matters. The executor is left
    /// anywhere.
    void forgetDead(int state, Cells& variables, Executor& executor) const;

    const Slicer& slicer() const;
    /// See analysis::rivalsOf().
    const std::vector<int>& rivals(int transition) const;

    /// Whether a graph's moves do all that any arguments could.
    bool triesEveryArgument() const;

    bool triesEveryWait() const { return timeAndTokens_.triesEveryWait(); }

    const InputSpace& space(int input) const { return spaces_[input]; }

    /// In the order of their first transitions.
    const std::vector<Reaction>& reactions(int state) const { return reactions_[state]; }

    const Influence& influence(int transition) const { return influences_[transition]; }

    /// The cells of the arguments that an atomic condition reads.
    const std::vector<int>& argumentCells(const Expr& condition) const { return argumentCells_[condition.condition]; }

    /// Whether firing it may change a variable or end one's life.
    bool changesVariables(int transition) const { return changesVariables_[transition]; }

    /// solveArguments(), remembered, since searches for several targets ask the same.
    std::optional<Cells> solve(const Configuration& from, ReachTarget reachTarget, const std::stop_token& stop) const;

private:
    /// An atomic condition that reads some variable, and the guard that it is part of; or none, and an invariant.
    struct Reader {
        const Expr* condition;
        const Expr* guard;
    };

    void noteConditions(const Expr& guard, int input, std::vector<std::vector<Reader>>& readers);
    Influence influenceOf(const Transition& transition, const std::vector<std::vector<Reader>>& readers) const;

    MachineRef machine_;
    Liveness liveness_;
    TimeAndTokens timeAndTokens_;

    std::vector<InputSpace> spaces_;
    std::vector<std::vector<Reaction>> reactions_;
    std::vector<std::vector<int>> argumentCells_;
    std::vector<Influence> influences_;
    std::vector<bool> changesVariables_;
    mutable std::vector<std::pair<std::once_flag, std::vector<int>>> rivals_; ///< worked out when first needed

    mutable std::pair<std::once_flag, std::optional<Slicer>> slicer_;
    mutable std::mutex mutex_;
    mutable std::map<std::tuple<ReachTarget, std::vector<Cell>, std::vector<std::string>>, std::optional<Cells>>
        solved_;
};

} // namespace pathfront::inline explore
