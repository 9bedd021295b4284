#pragma once

#include "core/search/random.h"
#include "core/search/species.h"

#include <array>
#include <cmath>

namespace pathfront::inline search {

/// The paper's numeric example: F1 is the sum of x^y and F2 that of (x - 2)^y, over any number of x and one y.
struct PowersProblem {
    using Fixed = int;
    using Objectives = std::array<double, 2>;

    static IntRange lengths() { return {1, 8}; }

    static IntRange variableDomain() { return {1, 10}; }

    static int fixedCount() { return 1; }

    static void drawFixed(int /*species*/, int& y, Random& random) { y = 1 + random.below(3); }

    static Objectives evaluate(const SpeciesString<int>& string) {
        Objectives sums{};
        for (const int x : string.variable) {
            sums[0] += std::pow(x, string.fixed[0]);
            sums[1] += std::pow(x - 2, string.fixed[0]);
        }
        return sums;
    }
};

} // namespace pathfront::inline search
