#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace pathfront::inline search {

/// SplitMix64, with draws of our own: the standard distributions differ from one library to the next.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : counter_(seed) {}

    /// The seed of an independent stream, one for each `index`.
    static std::uint64_t derive(std::uint64_t seed, std::uint64_t index) { return mix(mix(seed + kGamma) ^ index); }

    std::uint64_t next() { return mix(counter_ += kGamma); }

    /// From 0 up to, but not including, 1.
    double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    /// From 0 to count - 1.
    int below(int count) {
        const std::uint64_t word = next();
        const auto n = static_cast<std::uint64_t>(count);
        return static_cast<int>(((word >> 32U) * n + ((word & 0xFFFFFFFFU) * n >> 32U)) >> 32U);
    }

    bool chance(double probability) { return unit() < probability; }

    /// Both ends included.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        const std::uint64_t width = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
        if (width < (1U << 30U)) {
            return low + below(static_cast<int>(width) + 1);
        }
        std::uint64_t offset = 0;
        do {
            offset = next() >> static_cast<unsigned>(std::countl_zero(width));
        } while (offset > width);
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset);
    }

    /// Many draws from low to low + count - 1. Each word gives several, as the digits of a fraction in base `count`;
    /// 24 bits are left unused, which keeps any bias under one part in 16 million.
    void fill(std::span<int> values, int low, int count) {
        const auto n = static_cast<std::uint64_t>(count);
        const auto digitBits = static_cast<unsigned>(std::bit_width(n));
        const unsigned fractionBits = 64 - digitBits;
        const std::size_t perWord = std::max(1U, (fractionBits - 24) / digitBits);
        const std::uint64_t fractionMask = ~std::uint64_t{0} >> digitBits;
        for (std::size_t i = 0; i < values.size();) {
            std::uint64_t fraction = next();
            for (const std::size_t end = std::min(i + perWord, values.size()); i < end; ++i) {
                fraction = (fraction & fractionMask) * n;
                values[i] = low + static_cast<int>(fraction >> fractionBits);
            }
        }
    }

private:
    static constexpr std::uint64_t kGamma = 0x9e3779b97f4a7c15;

    static std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
        return z ^ (z >> 31U);
    }

    std::uint64_t counter_;
};

} // namespace pathfront::inline search
