#pragma once

#include "core/engine/cells_table.h"
#include "core/generate/fronts/target_goal.h"
#include "core/generate/interrupted.h"

namespace pathfront::inline generate {

/// Remembers what inputs did in the configurations met so far, so that most steps of a search are one look-up.
class StepCache {
public:
    /// A configuration, as a state and the number of its variables' values.
    struct ConfigurationId {
        std::uint32_t state = 0;
        CellsTable::Id variables = 0;
        bool operator==(const ConfigurationId&) const = default;
    };

    /// One step, as the objectives see it.
    struct CachedStep {
        ConfigurationId from{~0U, 0};
        int input = 0;
        CellsTable::Id arguments = 0;
        ConfigurationId to;
        int member = 0; ///< of T_affecting that fired; if negative, see members() or fault()
        std::uint16_t distance = 0;
        bool unexpected = false;
        bool faulted = false;
    };

    StepCache(MachineRef machine, std::shared_ptr<const TargetGoal> goal, std::stop_token stop);

    /// The steps that it had to execute since the last call.
    std::int64_t takeMisses() { return std::exchange(misses_, 0); }

    /// What happens before the first input.
    const CachedStep& start() const { return start_; }

    /// Good until the next call.
    const CachedStep& move(ConfigurationId from, int input, CellsTable::Id arguments) {
        const std::uint32_t hash =
            from.state * 0x85ebca6bU + from.variables * 0x9e3779b1U + input * 0xc2b2ae35U + arguments * 0x27d4eb2fU;
        CachedStep& move = moves_[hash >> (32U - kMoveBits)];
        if (move.from != from || move.input != input || move.arguments != arguments) [[unlikely]] {
            execute(move = {from, input, arguments});
        }
        return move;
    }

    /// Where a step fired several members.
    std::span<const int> members(const CachedStep& move) const {
        return {&lists_[~move.member + 1], static_cast<std::size_t>(lists_[~move.member])};
    }

    const Fault& fault(const CachedStep& move) const { return faults_[~move.member]; }

    /// Numbers arguments for move().
    CellsTable& arguments() { return arguments_; }

    /// Whether it is time for clear().
    bool full() const { return variables_.bytes() + arguments_.bytes() + lists_.size() * sizeof(int) > budget_; }

    /// Invalidates every ConfigurationId and every number of arguments.
    void clear();
    /// Keeps full() false until as much again is added as is held now.
    void allowForContents();

    void throwIfStopped() const { pathfront::throwIfStopped(stop_); }

private:
    static constexpr unsigned kMoveBits = 13;
    static constexpr std::size_t kBudget = std::size_t{1} << 19U;

    /// Which kinds of variable a transition may change.
    struct Writes {
        bool live = false;
        bool inert = false;
    };

    void execute(CachedStep& move);
    void record(CachedStep& move, std::optional<int> distance);

    Executor executor_;
    std::shared_ptr<const TargetGoal> goal_;
    std::stop_token stop_;
    std::vector<Writes> writes_;  ///< by transition
    std::vector<int> inertCells_; ///< left out of ids, so that configurations which differ only there are one
    CellsTable variables_;
    CellsTable arguments_;
    std::optional<CellsTable::Id> loaded_; ///< the variables that the executor holds
    std::vector<CachedStep> moves_;
    CachedStep start_;
    std::vector<int> lists_; ///< each a count and that many members
    std::vector<Fault> faults_;
    std::size_t budget_ = kBudget;
    std::int64_t misses_ = 0;
};

} // namespace pathfront::inline generate
