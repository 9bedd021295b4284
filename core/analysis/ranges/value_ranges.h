#pragma once

#include "core/analysis/ranges/range_evaluator.h"
#include "core/analysis/ranges/range_reaction.h"

#include <functional>
#include <stop_token>

// Value ranges bound what each variable can hold in each state, which proves many goals infeasible and many faults
// impossible without a solver. The method is abstract interpretation (Cousot and Cousot, 1977), with widening and then
// narrowing. It first finds one range for each cell (a scalar part of a variable) that holds in all states, and then
// follows cells state by state. That has a budget of work linear in the states and transitions. If the budget runs out,
// it starts again with fewer cells: those that conditions mention most.

namespace pathfront::inline analysis {

class Widening;

class ValueRanges {
public:
    /// The machine must outlive it. If it is stopped, its ranges are wider but still hold.
    ValueRanges(const Machine& machine, const std::stop_token& stop);

    const RangeCodes& codes() const { return codes_; }

    const RangeReaction& reaction() const { return reaction_; }

    /// Of each cell, whatever the state.
    const Ranges& overall() const { return table_.overall; }

    bool mayReach(int state) const { return reached_[state]; }

    bool mayFire(int transition) const { return fires_[transition]; }

    /// Of a state that may be reached.
    const Range& at(int state, int cell) const { return table_.at(state, cell); }

    RangeStore storeAt(int state, int input) const { return {table_, state, codes_.arguments(input)}; }

    const std::vector<Fault>& possibleFaults(int transition) const { return faults_[transition]; }

private:
    using Fired = std::function<void(int transition, RangeStore& after)>;

    /// Calls `fired` for each transition that may leave a state.
    void react(int state, const Fired& fired, bool notesFaults = false);
    void findOverall(const Widening& widening, const std::stop_token& stop);
    void giveUpOnWritten(int fromCells);
    void track(std::vector<int> cells);
    bool ascend(const Widening& widening, std::int64_t budget, const std::stop_token& stop);
    void descend();

    void admit(Ranges& row, const RangeStore& after, int source, bool loops) const;
    void noteEndlessChains();

    const Model& model_;
    RangeCodes codes_;
    RangeReaction reaction_;
    std::vector<int> order_; ///< the states that the graph reaches, in reverse postorder
    RangeTable table_;
    std::vector<bool> reached_;
    std::vector<bool> fires_;
    std::vector<std::vector<Fault>> faults_;
};

} // namespace pathfront::inline analysis
