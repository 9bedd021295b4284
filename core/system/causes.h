#pragma once

#include "core/system/results.h"

// Nobody outside a system knows why it fails, so a cause is told by what the failure needs and how it shows.

namespace pathfront::inline system {

/// Failures that seem to come from one bug.
struct Cause {
    std::string summary;              ///< its symptom
    std::vector<std::size_t> results; ///< their indices; the plainest comes first
    std::int64_t failures = 0;        ///< with those of an exploration that were only counted
    std::int64_t foundAfter = 0;      ///< inputs of an exploration; 0 for a run of tests
};

/// How and where a sequence fails: "wrong outputs after cancel (t20)".
std::string symptomOf(const Trace& trace, const RunFailure& failure);
/// That of a failed test's shrunk sequence, if it has one.
std::string symptomOf(const TestResult& result);

/// Their shrunk sequences need the same inputs, and fail in the same way at the same transitions, or where the same
/// outputs answer the same input. If one has not been shrunk to the end, the symptom alone decides.
bool shareACause(const TestResult& a, const TestResult& b);

/// Whether a failure shows its cause better than another does.
bool isPlainer(const TestResult& a, const TestResult& b);

/// Whether shrunkTestOf() gives a test that its user does not have yet. A walk is one even if it was not shrunk.
bool isWorthKeeping(const TestResult& result, bool isWalk);

/// Sets TestResult::cause of each failure, numbering the causes by their first tests.
void numberCauses(std::span<TestResult> results);

/// In the order of their numbers.
std::vector<Cause> causesOf(std::span<const TestResult> results);

/// "Cause 2: wrong outputs after cancel (t20)"
std::string headingOf(const Cause& cause, std::size_t index);

} // namespace pathfront::inline system
