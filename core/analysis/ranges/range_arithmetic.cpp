#include "core/analysis/ranges/range_arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace pathfront::inline analysis {
namespace {

__extension__ using Wide = __int128;

/// Up to this many values of each operand are worked out pair by pair.
constexpr std::size_t kFewOperands = 8;

Wide magnitude(Wide number) {
    return number < 0 ? -number : number;
}

Results fitted(Wide low, Wide high, Wide stride) {
    const bool overflows = low < kLowestCell || high > kHighestCell;
    stride = stride < 1 || stride > kHighestCell ? 1 : stride;
    if (low < kLowestCell) {
        low += (kLowestCell - low + stride - 1) / stride * stride;
    }
    high = std::min<Wide>(high, kHighestCell);
    if (low > high) {
        return {{}, overflows};
    }
    return {{static_cast<Cell>(low), static_cast<Cell>(high), static_cast<std::uint64_t>(stride)}, overflows};
}

/// The divisor's values all have one sign.
Results remainders(const Range& a, const Range& b) {
    const Wide largest = std::max(magnitude(b.low()), magnitude(b.high()));
    const Wide least = std::min(magnitude(b.low()), magnitude(b.high()));
    if (a.low() > -least && a.high() < least) {
        return {a};
    }
    // Taking multiples of one divisor away keeps a value's place in any stride that divides it.
    const Wide stride = b.single() ? std::gcd(a.stride(), static_cast<std::uint64_t>(least)) : 1;
    if (b.single() && a.low() / least == a.high() / least) {
        return fitted(a.low() % least, a.high() % least, a.stride());
    }
    const Wide low = std::clamp<Wide>(a.low(), 1 - largest, 0);
    return fitted(low + ((a.low() - low) % stride + stride) % stride, std::clamp<Wide>(a.high(), 0, largest - 1),
                  stride);
}

Results shifts(Operator op, const Range& a, const Range& counts) {
    const Range b = counts.shared({0, 63});
    if (b.empty()) {
        return {};
    }
    const auto shifted = [&](Wide value, Cell count) {
        return op == Operator::ShiftLeft ? value * (Wide{1} << count) : value >> count;
    };
    const auto [least, most] = std::minmax({shifted(a.low(), b.low()), shifted(a.low(), b.high()),
                                            shifted(a.high(), b.low()), shifted(a.high(), b.high())});
    return fitted(least, most, 1);
}

Range maskings(Operator op, const Range& a, const Range& b) {
    if (a.single() && b.single()) {
        return Range::of(op == Operator::BitAnd  ? a.low() & b.low()
                         : op == Operator::BitOr ? a.low() | b.low()
                                                 : a.low() ^ b.low());
    }
    if (op == Operator::BitAnd && (a.low() >= 0 || b.low() >= 0)) {
        return {0, std::min(a.low() >= 0 ? a.high() : kHighestCell, b.low() >= 0 ? b.high() : kHighestCell)};
    }
    // No result needs more bits than its operands do.
    const auto widest = static_cast<std::uint64_t>(std::max({a.high(), b.high(), ~a.low(), ~b.low()}));
    const auto ones = static_cast<Cell>((std::uint64_t{1} << std::bit_width(widest)) - 1);
    return {a.low() < 0 || b.low() < 0 ? ~ones : op == Operator::BitOr ? std::max(a.low(), b.low()) : 0, ones};
}

Results intBounds(Operator op, const Range& a, const Range& b) {
    if (isBitwise(op)) {
        return op == Operator::ShiftLeft || op == Operator::ShiftRight ? shifts(op, a, b) : Results{maskings(op, a, b)};
    }
    const Wide low = a.low();
    const Wide high = a.high();
    switch (op) {
    case Operator::Add: return fitted(low + b.low(), high + b.high(), std::gcd(a.stride(), b.stride()));
    case Operator::Subtract: return fitted(low - b.high(), high - b.low(), std::gcd(a.stride(), b.stride()));
    case Operator::Multiply: {
        const auto [least, most] = std::minmax({low * b.low(), low * b.high(), high * b.low(), high * b.high()});
        return fitted(least, most,
                      a.single()   ? magnitude(low) * b.stride()
                      : b.single() ? magnitude(b.low()) * a.stride()
                                   : 1);
    }
    case Operator::Divide: {
        const auto [least, most] = std::minmax({low / b.low(), low / b.high(), high / b.low(), high / b.high()});
        return fitted(least, most, 1);
    }
    default: return remainders(a, b);
    }
}

double calculate(Operator op, double a, double b) {
    switch (op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    case Operator::Divide: return a / b;
    default: return std::fmod(a, b);
    }
}

Results realBounds(Operator op, const Range& a, const Range& b) {
    const double low = realAt(a.low());
    const double high = realAt(a.high());
    const double first = realAt(b.low());
    const double last = realAt(b.high());
    if (op == Operator::Remainder && !(a.single() && b.single())) {
        const Cell below = ordinalOf(std::max(std::abs(first), std::abs(last))) - 1;
        return {{std::clamp<Cell>(a.low(), -below, 0), std::clamp<Cell>(a.high(), 0, below)}};
    }
    const auto [least, most] = std::minmax(
        {calculate(op, low, first), calculate(op, low, last), calculate(op, high, first), calculate(op, high, last)});
    return {Range(ordinalOf(least), ordinalOf(most)).shared(Range::allReals()),
            !std::isfinite(least) || !std::isfinite(most)};
}

std::vector<Range> piecesOf(const Range& range, bool divides) {
    std::vector<Range> pieces;
    for (const Cell value : range.values(kFewOperands)) {
        pieces.push_back(Range::of(value));
    }
    if (pieces.empty() && divides) {
        pieces = {range.where(Operator::Less, Range::of(0)), range.where(Operator::Greater, Range::of(0))};
    } else if (pieces.empty()) {
        pieces = {range};
    }
    std::erase_if(pieces, [&](const Range& piece) { return piece.empty() || (divides && piece == Range::of(0)); });
    return pieces;
}

template <typename Bounds>
Results byPieces(Operator op, const Range& left, const Range& right, Bounds bounds) {
    Results all;
    const std::vector<Range> rights = piecesOf(right, op == Operator::Divide || op == Operator::Remainder);
    for (const Range& a : piecesOf(left, false)) {
        for (const Range& b : rights) {
            const Results some = bounds(op, a, b);
            all = {all.values.joined(some.values), all.mayOverflow || some.mayOverflow};
        }
    }
    return all;
}

} // namespace

Results intResults(Operator op, const Range& left, const Range& right) {
    return byPieces(op, left, right, intBounds);
}

Results realResults(Operator op, const Range& left, const Range& right) {
    return byPieces(op, left, right, realBounds);
}

Range realsOfInts(const Range& ints) {
    return {ordinalOf(static_cast<double>(ints.low())), ordinalOf(static_cast<double>(ints.high()))};
}

Results intsOfReals(const Range& reals) {
    const auto whole = [](Cell ordinal) { return static_cast<Wide>(std::clamp(realAt(ordinal), -0x1p64, 0x1p64)); };
    return fitted(whole(reals.low()), whole(reals.high()), 1);
}

Range extremeOf(const Range& left, const Range& right, bool greater) {
    const Operator wins = greater ? Operator::GreaterEqual : Operator::LessEqual;
    return left.where(wins, right).joined(right.where(wins, left));
}

} // namespace pathfront::inline analysis
