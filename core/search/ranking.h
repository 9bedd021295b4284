#pragma once

#include "core/search/random.h"

#include <vector>

namespace pathfront::inline search {

/// Extremal optimisation's choice: rank the candidates, lowest first and ties in random order, and take rank k with
/// probability proportional to k^-tau. Linear time, as only the rank that is drawn has to be found.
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
