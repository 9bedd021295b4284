#pragma once

#include "core/generate/budget/suite_front.h"

// A point of the front of suites as users get it. Its tests first have their numbers made plainer (readable.h), within
// budgets::kStepsToRefineTest in all. They are then named and judged as the default suite's are.

namespace pathfront::inline generate {

// If one of these two is stopped, its result means nothing.

/// The new tests of a point.
std::vector<TestCase> testsAt(const SuiteFront& front, const SuitePoint& point, const std::stop_token& stop = {});

/// Those tests, with a verdict on each goal of the default suite and on each mutant. A goal that only the default suite
/// meets is unknown. `options` are those of the search.
SuiteResult resultAt(const SuiteFront& front, const SuitePoint& point, const SuiteOptions& options,
                     const std::stop_token& stop = {});

/// That result with the options that make it again, as a tests file holds it.
TestSuite suiteWithin(std::int64_t budget, const Machine& machine, std::string modelFile, const SuiteOptions& options,
                      const SuiteResult& result);

/// What another point would buy. Points need not share tests, so it may also lose mutants.
struct Upgrade {
    std::vector<int> gained; ///< in order
    int lost = 0;
};

Upgrade upgradeOf(const SuitePoint& from, const SuitePoint& to);

/// The best point with at most so many inputs more; or, if that catches no more, the first that does.
std::optional<std::size_t> nextPointAfter(const SuiteFront& front, std::size_t point, int moreInputs);

} // namespace pathfront::inline generate
