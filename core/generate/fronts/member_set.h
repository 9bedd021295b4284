#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

// Sets of members of T_affecting, by their places in it. Both kinds hold places from 0 up to `spare`, which is there so
// that adding needs no test, and is never counted.

namespace pathfront::inline generate {

/// For a `spare` under 64. It lives in a register.
class SmallMemberSet {
public:
    static constexpr int kCapacity = 64;

    explicit SmallMemberSet(int /*spare*/ = 0) {}

    void add(int member) { bits_ |= std::uint64_t{1} << static_cast<unsigned>(member); }

    void add(const SmallMemberSet& other) { bits_ |= other.bits_; }

    bool hasFirst() const { return (bits_ & 1U) != 0; }

    int count(int spare) const { return bitCount(bits_ & ~(std::uint64_t{1} << static_cast<unsigned>(spare))); }

    /// std::popcount is a library call unless the build may assume the instruction.
    static int bitCount(std::uint64_t x) {
        x -= (x >> 1U) & 0x5555555555555555U;
        x = (x & 0x3333333333333333U) + ((x >> 2U) & 0x3333333333333333U);
        return static_cast<int>(((x + (x >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56U);
    }

private:
    std::uint64_t bits_ = 0;
};

class LargeMemberSet {
public:
    explicit LargeMemberSet(int spare = 0) : words_(spare / 64 + 1) {}

    void add(int member) { words_[member / 64] |= std::uint64_t{1} << (member % 64U); }

    void add(const LargeMemberSet& other) {
        std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or());
    }

    bool hasFirst() const { return (words_[0] & 1U) != 0; }

    int count(int spare) const {
        int total = -static_cast<int>((words_.back() >> (spare % 64U)) & 1U);
        for (const std::uint64_t word : words_) {
            total += word == 0 ? 0 : SmallMemberSet::bitCount(word);
        }
        return total;
    }

private:
    std::vector<std::uint64_t> words_;
};

} // namespace pathfront::inline generate
