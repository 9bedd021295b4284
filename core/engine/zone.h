#pragma once

#include "core/engine/cells.h"

#include <span>

// A zone is what is known of some moments: an upper bound on the difference of each two, kept as tight as the others
// imply (Dill, 1989). Moment 0 is the time 0. A new bound costs O(n²) for n moments, and a question O(1).

namespace pathfront::inline engine {

/// Moment `plus` less moment `minus`.
struct MomentGap {
    int plus = 0;
    int minus = 0;

    bool isNone() const { return plus == minus; }

    bool operator==(const MomentGap&) const = default;
};

/// A number of ms that depends on moments.
struct UncertainTime {
    Cell offset = 0;
    MomentGap gap;

    bool operator==(const UncertainTime&) const = default;
};

class Zone {
public:
    int size() const { return size_; }

    /// Returns the new moment.
    int add(Cell earliest, Cell latest);

    Cell most(MomentGap gap) const { return gap.isNone() ? 0 : bounds_[gap.plus * size_ + gap.minus]; }

    Cell least(MomentGap gap) const { return -most({gap.minus, gap.plus}); }

    /// `bound` must not be below least().
    void limit(MomentGap gap, Cell bound);

    /// The same time by the first moments that lie a fixed distance from its own, so that equal moments cancel.
    UncertainTime simplest(UncertainTime time) const;

    /// Leaves these moments alone, numbered in this order. The first is 0.
    void keepOnly(std::span<const int> moments);

    /// Widens it to the least zone that holds the other too, which has the same moments. False if it did already.
    bool join(const Zone& other);

private:
    int size_ = 1;
    std::vector<Cell> bounds_; ///< by `plus` and then `minus`; empty while there is one moment
};

} // namespace pathfront::inline engine
