#pragma once

#include "core/analysis/dependence/control_kind.h"
#include "core/analysis/graph.h"

#include <algorithm>
#include <limits>

namespace pathfront::inline analysis {

/// An inclusive range, empty to begin with.
struct RankRange {
    int low = std::numeric_limits<int>::max();
    int high = -1;

    bool contains(RankRange other) const { return low <= other.low && other.high <= high; }

    RankRange joined(RankRange other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

/// Which states cannot avoid which. The relation is a forest, so with the states numbered in its preorder, those that
/// cannot avoid a given one form a range. It takes O(edges log states) to find, and linear space.
struct Postdominance {
    Postdominance(const Graph& graph, ControlKind kind);

    std::vector<int> rank;
    std::vector<RankRange> boundFor; ///< for each state, the ranks of those from which every path visits it
};

} // namespace pathfront::inline analysis
