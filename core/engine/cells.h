#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pathfront::inline engine {

/// One scalar: an int, a bool, an enum member's index, the bits of a real, or a string's handle.
using Cell = std::int64_t;

/// Values as the executor holds them, with arrays and records laid flat.
///
/// A string that the model spells out is its index among the machine's literals. Any other is ~i for strings[i], where
/// i counts distinct ones from the left. So equal values have equal cells, and most models never touch `strings`.
struct Cells {
    std::vector<Cell> cells;
    std::vector<std::string> strings;

    bool operator==(const Cells&) const = default;
    std::uint64_t hash(std::uint64_t seed = 0) const;
};

/// Where control is: the state of the core language, and then a copy of each of a statechart's Model::places.
using Locations = std::vector<int>;

/// All that decides what a machine does next.
struct Configuration {
    Locations place;
    Cells variables;

    bool operator==(const Configuration&) const = default;

    int state() const { return place.front(); }

    std::uint64_t hash() const {
        constexpr std::uint64_t kStride = 0x100000001b3;
        std::uint64_t seed = 0;
        for (const int location : place) {
            seed = seed * kStride + location;
        }
        return variables.hash(seed);
    }
};

/// An input with its own arguments.
struct Stimulus {
    int input = 0;
    Cells arguments;

    bool operator==(const Stimulus&) const = default;
};

inline std::uint64_t Cells::hash(std::uint64_t seed) const {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    std::uint64_t sum = (seed + 1) * kOdd;
    for (const Cell cell : cells) {
        sum = ((sum ^ (sum >> 29U)) + static_cast<std::uint64_t>(cell)) * kOdd;
    }
    for (const std::string& text : strings) {
        sum = (sum + std::hash<std::string>()(text)) * kOdd;
    }
    return sum ^ (sum >> 32U);
}

} // namespace pathfront::inline engine
