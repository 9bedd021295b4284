#pragma once

#include "core/analysis/dependence/postdominance.h"
#include "core/analysis/dependence/skeleton.h"
#include "core/model/model.h"

// Control dependence finds the transitions that decide whether a state is reached. A transition controls those that
// leave a state if it leads from where that state can be avoided to where it cannot. The definitions are those of
// Androutsopoulos, Clark, Harman, Li and Tratt (2009); the way to compute them is our own. There may be quadratically
// many such pairs, so they are not stored but looked up in a segment tree over the postdominance order. That takes
// linear space, and logarithmic time for each transition found.

namespace pathfront::inline analysis {

class ControlDependence {
public:
    ControlDependence(const Skeleton& skeleton, ControlKind kind);

    /// The edges that control those leaving a node.
    std::vector<int> controllersOf(int node) const;
    /// Leaves an edge out of later answers, so that a closure pays for it only once.
    void forget(int edge);

private:
    void collect(std::size_t node, RankRange bound, std::vector<int>& found) const;

    Postdominance postdominance_;
    std::vector<int> byTarget_;      ///< the edges, by the rank of their target
    std::vector<int> place_;         ///< of each edge in byTarget_
    std::vector<int> firstOfRank_;   ///< the first place whose target has at least this rank
    std::vector<RankRange> sources_; ///< a segment tree over byTarget_, of the ranks of their sources
};

} // namespace pathfront::inline analysis
