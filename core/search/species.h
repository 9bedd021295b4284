#pragma once

#include <span>
#include <vector>

namespace pathfront::inline search {

/// Both ends included.
struct IntRange {
    int low = 0;
    int high = 0;

    int count() const { return high - low + 1; }
};

/// A candidate solution. Its first species, the length, is the size of `variable`.
template <typename Fixed>
struct SpeciesString {
    std::vector<int> variable;
    std::vector<Fixed> fixed;

    bool operator==(const SpeciesString&) const = default;
};

/// Another value for each species of a string, and so one neighbour for each. Neighbours are numbered in the order
/// below; a species whose domain has a single value has none.
template <typename Fixed>
struct Mutations {
    bool hasLength = false;
    int length = 0;
    std::span<const int> appended; ///< if that length is greater
    std::span<const int> variable;
    std::span<const Fixed> fixed;

    int firstVariable() const { return hasLength ? 1 : 0; }

    int firstFixed() const { return firstVariable() + static_cast<int>(variable.size()); }

    int count() const { return firstFixed() + static_cast<int>(fixed.size()); }

    void apply(int neighbour, SpeciesString<Fixed>& string) const {
        if (neighbour >= firstFixed()) {
            string.fixed[neighbour - firstFixed()] = fixed[neighbour - firstFixed()];
        } else if (neighbour >= firstVariable()) {
            string.variable[neighbour - firstVariable()] = variable[neighbour - firstVariable()];
        } else {
            string.variable.insert(string.variable.end(), appended.begin(), appended.end());
            string.variable.resize(length);
        }
    }

    SpeciesString<Fixed> neighbourOf(SpeciesString<Fixed> string, int neighbour) const {
        apply(neighbour, string);
        return string;
    }
};

} // namespace pathfront::inline search
