#pragma once

#include "core/engine/inputs.h"
#include "core/generate/fronts/front.h"
#include "core/generate/mutants/lockstep.h"

#include <algorithm>
#include <limits>

// The points of a front of inputs against mutants caught. They share their tests, so a point is cheap to copy.

namespace pathfront::inline generate {

/// The lengths at which some inputs may be cut off and still make a test.
struct TestEnds {
    static constexpr int kNone = std::numeric_limits<int>::max();

    int least = 1;
    std::optional<std::vector<int>> only; ///< in order, unless all from the least on will do

    /// The first that is no shorter, or kNone.
    int from(int length) const {
        length = std::max(length, least);
        if (!only) {
            return length;
        }
        const auto next = std::ranges::lower_bound(*only, length);
        return next == only->end() ? kNone : *next;
    }
};

inline std::uint64_t hashOf(const Locations& place) {
    return Configuration{place, {}}.hash();
}

/// A test that has been replayed from the start: on the model without a fault, and on all the mutants.
struct ScoredTest {
    Inputs inputs;
    std::vector<Kill> catches; ///< by outputs, in order
    TestEnds ends;
    std::vector<std::uint64_t> places; ///< hashOf() the place before each input
};

using ScoredTestRef = std::shared_ptr<const ScoredTest>;

/// The first inputs of a test.
struct TestPrefix {
    ScoredTestRef test;
    int length = 0;

    std::span<const Stimulus> inputs() const { return std::span(test->inputs).first(length); }

    std::span<const Kill> catches() const {
        return {test->catches.begin(), std::ranges::upper_bound(test->catches, length, {}, &Kill::inputs)};
    }
};

struct SuitePoint {
    int inputs = 0; ///< this and the next include the tests that were given
    int caught = 0;
    std::vector<TestPrefix> tests; ///< the new ones
    FoundBy foundBy = FoundBy::Greedy;
    std::int64_t evaluation = 0; ///< the steps that the search had executed by the end of the round that found it
};

using SuitePointRef = std::shared_ptr<const SuitePoint>;

} // namespace pathfront::inline generate
