#pragma once

#include "core/engine/cells.h"
#include "core/model/syntax/syntax.h"

#include <limits>

namespace pathfront::inline analysis {

constexpr Cell kLowestCell = std::numeric_limits<Cell>::min();
constexpr Cell kHighestCell = std::numeric_limits<Cell>::max();

/// A real as an integer of the same order, so that one kind of Range serves every scalar.
Cell ordinalOf(double real);
double realAt(Cell ordinal);

/// A set of integers: evenly spaced ones between two bounds, and of 0..63 any subset. It starts empty.
class Range {
public:
    Range() = default;
    /// `low`, `low + stride` and so on, up to `high`.
    Range(Cell low, Cell high, std::uint64_t stride = 1);

    static Range of(Cell value) { return {value, value}; }

    static Range allInts() { return {kLowestCell, kHighestCell}; }

    static Range allReals();

    Cell low() const { return low_; }

    Cell high() const { return high_; }

    /// 0 for a single value.
    std::uint64_t stride() const { return stride_; }

    bool empty() const { return low_ > high_; }

    bool single() const { return low_ == high_; }

    bool holds(Cell value) const;
    /// Its values in order; none if there are more than `limit`.
    std::vector<Cell> values(std::size_t limit) const;
    /// The values in 0..63 that it lacks in spite of its bounds and stride.
    std::vector<Cell> holes() const;

    // Each of these holds at least the values that its name says.
    Range joined(const Range& other) const;
    Range shared(const Range& other) const;
    /// Its values for which `value op x` holds for some x of `other`.
    Range where(Operator comparison, const Range& other) const;
    /// With its bounds moved outward as far as its stride allows, but not past those given.
    Range stretched(Cell low, Cell high) const;

    auto operator<=>(const Range&) const = default;

private:
    Range within(Cell low, Cell high) const;
    Range without(Cell value) const;
    Range masked(std::uint64_t allowed) const;

    Cell low_ = 1;
    Cell high_ = 0;
    std::uint64_t stride_ = 0;
    std::uint64_t small_ = 0; ///< bit i says whether it holds i
};

} // namespace pathfront::inline analysis
