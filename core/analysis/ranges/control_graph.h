#pragma once

#include "core/analysis/ranges/value_ranges.h"

#include <memory>

// Many models keep their control in variables, where one range for each state says little. A control graph parts each
// state into locations, by the transition and the branch that led there and then by the values that guards test, and
// finds ranges for each. That is trace partitioning (Rival and Mauborgne, 2007). What has no edge in the graph can
// never fire, and distances in it lead a search. The locations may be exponentially many, so building one has a budget
// of joined ranges and of memory.

namespace pathfront::inline analysis {

/// Safe to share between threads.
class ControlGraph {
public:
    /// What keeps runs apart.
    enum class Precision {
        LastFired,
        Values, ///< that, and the single values of the cells that guards compare with one
    };

    struct Edge {
        int transition = 0;
        int to = 0;
    };

    static constexpr int kStart = 0;
    static constexpr int kNoWay = 1 << 28;

    /// Null if the budget runs out. The transitions in `closed` never fire. The machine and its ranges must outlive it.
    static std::unique_ptr<const ControlGraph> build(const Machine& machine, const ValueRanges& ranges,
                                                     Precision precision, const std::vector<bool>& closed,
                                                     std::int64_t budget, const std::stop_token& stop);

    int size() const { return static_cast<int>(locations_.size()); }

    /// Where a reach target may be achieved. If nowhere, it is infeasible.
    std::vector<int> locationsOf(ReachTarget reachTarget) const;
    /// In inputs, from each location to the nearest of some; kNoWay if there is none.
    std::vector<int> distancesTo(std::span<const int> locations) const;
    /// Where a step leads, given the transitions that it fired and the variables that it left.
    int after(int location, std::span<const int> fired, const Cells& variables) const;

    /// Of each transition, as ValueRanges::possibleFaults() but for endless chains.
    const std::vector<std::vector<Fault>>& possibleFaults() const { return faults_; }

private:
    class Builder;

    struct Location {
        int state = 0;
        std::vector<Edge> edges;
        std::vector<Edge> arrivals; ///< with the location that they come from
    };

    ControlGraph(const Machine& machine, const ValueRanges& ranges);

    const Model& model_;
    const ValueRanges& ranges_;
    RangeTable table_; ///< with a row for each location
    std::vector<Location> locations_;
    std::vector<std::vector<int>> inState_;  ///< the locations that can be reached
    std::vector<std::vector<int>> firingAt_; ///< by transition
    std::vector<std::vector<Fault>> faults_;
};

} // namespace pathfront::inline analysis
