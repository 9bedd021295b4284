#pragma once

#include "core/generate/test_case.h"

// A complete suite has one goal, which is covered while its guarantee stands. The guarantee rests on the model and on
// the inputs of the tests that were made or counted for it. Tests may be added, renamed and reordered.

namespace pathfront::inline generate {

inline constexpr std::string_view kCompleteGoal = "complete";

/// Stands for a test in a GuaranteeBasis. The test's own id would not do, since it outlasts changes to the test.
std::string basisHashOf(const Trace& trace);

/// Among tests with these hashes, the places of those that a guarantee rests on; none at all if one is missing.
std::vector<int> testsBehind(const GuaranteeBasis& basis, const std::vector<std::string>& hashes);

/// Why the suite's guarantee no longer holds; empty if it does, or if there is none. Without a model, only the tests
/// are looked at.
std::string whyGuaranteeLapsed(const TestSuite& suite, const Model* model = nullptr);

/// Takes such a guarantee away, and makes its goal unknown. True if there was one.
bool dropLapsedGuarantee(TestSuite& suite, const Model* model = nullptr);

} // namespace pathfront::inline generate
