#include "core/analysis/ranges/range.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace pathfront::inline analysis {
namespace {

constexpr Cell kLastSmall = 63;

// Unsigned, since two cells can be further apart than a cell can say.
std::uint64_t apart(Cell a, Cell b) {
    return static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
}

Cell movedUp(Cell from, std::uint64_t by) {
    return static_cast<Cell>(static_cast<std::uint64_t>(from) + by);
}

bool isSmall(Cell value) {
    return value >= 0 && value <= kLastSmall;
}

std::uint64_t bitOf(Cell value) {
    return std::uint64_t{1} << static_cast<std::uint64_t>(value);
}

} // namespace

Cell ordinalOf(double real) {
    const auto bits = std::bit_cast<Cell>(real);
    return bits < 0 ? kLowestCell - bits : bits;
}

double realAt(Cell ordinal) {
    return std::bit_cast<double>(ordinal < 0 ? kLowestCell - ordinal : ordinal);
}

Range::Range(Cell low, Cell high, std::uint64_t stride) {
    if (low > high) {
        return;
    }
    stride = std::max<std::uint64_t>(stride, 1);
    low_ = low;
    high_ = stride == 1 ? high : movedUp(low, apart(low, high) / stride * stride);
    stride_ = single() ? 0 : stride;
    if (high_ < 0 || low_ > kLastSmall) {
        return;
    }
    const Cell last = std::min(high_, kLastSmall);
    if (stride_ <= 1) {
        small_ = (bitOf(last) * 2 - 1) & ~(bitOf(std::max<Cell>(low_, 0)) - 1);
        return;
    }
    const std::uint64_t first = low_ >= 0 ? apart(0, low_) : (stride - apart(low_, 0) % stride) % stride;
    for (std::uint64_t value = first; value <= apart(0, last); value += std::min<std::uint64_t>(stride, 64)) {
        small_ |= bitOf(static_cast<Cell>(value));
    }
}

Range Range::allReals() {
    const Cell largest = ordinalOf(std::numeric_limits<double>::max());
    return {-largest, largest};
}

bool Range::holds(Cell value) const {
    if (isSmall(value)) {
        return (small_ & bitOf(value)) != 0;
    }
    return value >= low_ && value <= high_ && (stride_ <= 1 || apart(low_, value) % stride_ == 0);
}

std::vector<Cell> Range::values(std::size_t limit) const {
    const std::uint64_t steps = stride_ == 0 ? 0 : apart(low_, high_) / stride_;
    std::vector<Cell> all;
    for (std::uint64_t i = 0; steps < limit + kLastSmall && i <= steps; ++i) {
        if (const Cell value = movedUp(low_, i * stride_); holds(value)) {
            all.push_back(value);
        }
    }
    return all.size() <= limit ? all : std::vector<Cell>();
}

std::vector<Cell> Range::holes() const {
    std::vector<Cell> all;
    for (std::uint64_t rest = Range(low_, high_, stride_).small_ & ~small_; rest != 0; rest &= rest - 1) {
        all.push_back(std::countr_zero(rest));
    }
    return all;
}

Range Range::joined(const Range& other) const {
    if (empty() || other.empty() || *this == other) {
        return empty() ? other : *this;
    }
    const bool dense = stride_ == 1 || other.stride_ == 1;
    Range both(std::min(low_, other.low_), std::max(high_, other.high_),
               dense ? 1 : std::gcd(std::gcd(stride_, other.stride_), apart(low_, other.low_)));
    both.small_ = small_ | other.small_;
    return both;
}

Range Range::shared(const Range& other) const {
    if (empty() || other.empty()) {
        return {};
    }
    const std::uint64_t common = std::gcd(stride_, other.stride_);
    if (common > 1 && apart(low_, other.low_) % common != 0) {
        return {};
    }
    return stride_ >= other.stride_ ? within(other.low_, other.high_).masked(other.small_) : other.shared(*this);
}

Range Range::where(Operator comparison, const Range& other) const {
    switch (comparison) {
    case Operator::Less: return other.high_ == kLowestCell ? Range() : within(low_, other.high_ - 1);
    case Operator::LessEqual: return within(low_, other.high_);
    case Operator::Greater: return other.low_ == kHighestCell ? Range() : within(other.low_ + 1, high_);
    case Operator::GreaterEqual: return within(other.low_, high_);
    case Operator::Equal: return shared(other);
    default: return other.single() ? without(other.low_) : *this;
    }
}

Range Range::stretched(Cell low, Cell high) const {
    const std::uint64_t step = std::max<std::uint64_t>(stride_, 1);
    const Cell from = low < low_ ? movedUp(low, apart(low, low_) % step) : low_;
    return Range(from, std::max(high, high_), step).masked(small_ | ~Range(low_, high_).small_);
}

Range Range::within(Cell low, Cell high) const {
    high = std::min(high, high_);
    if (low <= low_) {
        return Range(low_, high, stride_).masked(small_);
    }
    if (low > high) {
        return {};
    }
    const std::uint64_t up = (stride_ - apart(low_, low) % stride_) % stride_;
    return up > apart(low, high) ? Range() : Range(movedUp(low, up), high, stride_).masked(small_);
}

Range Range::without(Cell value) const {
    if (isSmall(value)) {
        return masked(~bitOf(value));
    }
    if (value == low_) {
        return single() ? Range() : within(value + 1, high_);
    }
    return value == high_ ? within(low_, value - 1) : *this;
}

// Keeps the rule that a range holds both its bounds.
Range Range::masked(std::uint64_t allowed) const {
    Range rest = *this;
    rest.small_ &= allowed;
    while (!rest.empty() && !(rest.holds(rest.low_) && rest.holds(rest.high_))) {
        if (rest.single()) {
            return {};
        }
        if (rest.holds(rest.low_)) {
            rest.high_ = movedUp(rest.high_, 0 - stride_);
        } else {
            rest.low_ = movedUp(rest.low_, stride_);
        }
    }
    rest.stride_ = rest.single() ? 0 : rest.stride_;
    return rest;
}

} // namespace pathfront::inline analysis
