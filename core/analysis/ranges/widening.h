#pragma once

#include "core/analysis/ranges/range_codes.h"

// Widening enlarges a range that keeps growing, so that the analysis does not follow a loop round by round. It is
// textbook delayed widening with thresholds. A range first grows freely for some rounds, then to the numbers that the
// model compares its variable with, and then to a limit. The smaller the model, the more rounds each of the first two
// stages gets, up to kMostPatience. The thresholds take one pass over the model to collect, and a binary search to use.

namespace pathfront::inline analysis {

class Widening {
public:
    /// How many times a range may grow in each of the first two stages.
    struct Patience {
        int free = 0;
        int toThresholds = 0;
    };

    Widening(const Model& model, const RangeCodes& codes);
    Widening(const Model& model, const RangeCodes& codes, Patience patience);

    /// For a cell whose range has grown from `before` to `after`, and had grown `times` times earlier.
    Range widened(int cell, const Range& before, const Range& after, int times, const Range& limit) const;

    /// How many conditions mention a cell's variable.
    int mentionsOf(int cell) const;

private:
    void scan(const Expr& expr);

    const Model& model_;
    const RangeCodes& codes_;
    Patience patience_;
    std::vector<std::vector<Cell>> thresholds_; ///< of each variable, in order
    std::vector<int> mentions_;
};

} // namespace pathfront::inline analysis
