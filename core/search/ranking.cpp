#include "core/search/ranking.h"

#include <cmath>

namespace pathfront::inline search {

int RankSelector::drawRank(int count, Random& random) {
    while (std::ssize(cumulative_) < count) {
        const double before = cumulative_.empty() ? 0 : cumulative_.back();
        cumulative_.push_back(before + std::pow(static_cast<double>(cumulative_.size() + 1), -tau_));
    }
    const double drawn = random.unit() * cumulative_[count - 1];
    int rank = 1;
    while (rank < count && cumulative_[rank - 1] <= drawn) {
        ++rank;
    }
    return rank;
}

int RankSelector::withRank(std::span<const double> values, int rank, Random& random) {
    double wanted = values.front();
    if (rank == 1) {
        for (const double value : values) {
            wanted = std::min(wanted, value);
        }
    } else {
        ordered_.assign(values.begin(), values.end());
        std::nth_element(ordered_.begin(), ordered_.begin() + rank - 1, ordered_.end());
        wanted = ordered_[rank - 1];
    }
    // With ties in random order, each of the values equal to it is as likely to stand at that rank.
    tied_.resize(std::max(tied_.size(), values.size()));
    int ties = 0;
    for (int i = 0; i < std::ssize(values); ++i) {
        tied_[ties] = i;
        ties += values[i] == wanted ? 1 : 0;
    }
    return tied_[random.below(ties)];
}

} // namespace pathfront::inline search
