#pragma once

#include "core/generate/budget/suite_draft.h"

// These seed a front of suites. Both are the textbook greedy method for budgeted maximum coverage:
// they add whatever catches the most new mutants for each input, and offer every suite on the way. The first
// makes up its candidates, a few dozen random walks for each addition. The second takes them from given tests, and
// works out a test's gain again only when it may be the best, so its time is about linear in the tests' catches.

namespace pathfront::inline generate {

/// Adds tests to the draft, until nothing more is caught or its work() has reached `until`.
void growByWalks(SuiteDraft& draft, std::int64_t until);

/// Adds beginnings of these tests to the draft, until they catch nothing more.
void growFromTests(SuiteDraft& draft, std::span<const ScoredTestRef> tests);

} // namespace pathfront::inline generate
