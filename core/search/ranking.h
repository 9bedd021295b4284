#pragma once

#include "core/search/random.h"

#include <vector>

// This is how extremal optimisation chooses its next candidate, as in Yano, Martins and de Sousa (2011). The candidates
// are ranked, lowest first and ties in random order, and rank k is taken with probability proportional to k^-tau. The
// rank is drawn first and only its candidate is found, so nothing is sorted and the time is linear on average.

namespace pathfront::inline search {

class RankSelector {
public:
    explicit RankSelector(double tau) : tau_(tau) {}

    /// From 1 to `count`.
    int drawRank(int count, Random& random);
    /// The index of a value that has this rank.
    int withRank(std::span<const double> values, int rank, Random& random);

private:
    double tau_;
    std::vector<double> cumulative_;
    std::vector<double> ordered_;
    std::vector<int> tied_;
};

} // namespace pathfront::inline search
