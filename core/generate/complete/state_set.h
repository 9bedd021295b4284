#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace pathfront::inline generate {

/// Some states of a small Mealy table.
class MealyStateSet {
public:
    static constexpr int kCapacity = 256;

    struct Hash {
        std::size_t operator()(const MealyStateSet& set) const {
            std::uint64_t hash = 0;
            for (const std::uint64_t word : set.words_) {
                hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
            }
            return hash;
        }
    };

    static MealyStateSet allBut(int state, int states) {
        MealyStateSet set;
        for (int other = 0; other < states; ++other) {
            if (other != state) {
                set.insert(other);
            }
        }
        return set;
    }

    void insert(unsigned state) { words_[state / 64] |= std::uint64_t{1} << (state % 64); }

    bool contains(unsigned state) const { return ((words_[state / 64] >> (state % 64)) & 1U) != 0; }

    bool empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }

    int size() const {
        int count = 0;
        for (const std::uint64_t word : words_) {
            count += word == 0 ? 0 : std::popcount(word);
        }
        return count;
    }

    MealyStateSet operator-(const MealyStateSet& other) const {
        MealyStateSet set;
        for (std::size_t i = 0; i < words_.size(); ++i) {
            set.words_[i] = words_[i] & ~other.words_[i];
        }
        return set;
    }

    MealyStateSet operator&(const MealyStateSet& other) const { return *this - (*this - other); }

    bool operator==(const MealyStateSet& other) const { return (*this - other).empty() && (other - *this).empty(); }

    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            for (std::uint64_t rest = words_[i]; rest != 0; rest &= rest - 1) {
                visit(static_cast<int>(64 * i) + std::countr_zero(rest));
            }
        }
    }

private:
    std::array<std::uint64_t, kCapacity / 64> words_{};
};

} // namespace pathfront::inline generate
