#pragma once

#include "core/analysis/dependence/control_kind.h"
#include "core/analysis/graph.h"

#include <algorithm>
#include <limits>

// Postdominance says which states cannot avoid which, for each kind of control dependence. The relation is a forest, so
// with the states numbered in its preorder, those that cannot avoid a given one form a range. The three kinds are those
// of Androutsopoulos, Clark, Harman, Li and Tratt (2009), and our own reduction turns each into an ordinary dominator
// tree (see graph.h). It takes O(edges log states) time and linear space.

namespace pathfront::inline analysis {

/// An inclusive range, empty to begin with.
struct RankRange {
    int low = std::numeric_limits<int>::max();
    int high = -1;

    bool contains(RankRange other) const { return low <= other.low && other.high <= high; }

    RankRange joined(RankRange other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

struct Postdominance {
    Postdominance(const Graph& graph, ControlKind kind);

    std::vector<int> rank;
    std::vector<RankRange> boundFor; ///< for each state, the ranks of those from which every path visits it
};

} // namespace pathfront::inline analysis
