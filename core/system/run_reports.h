#pragma once

#include "core/system/exploring/exploration.h"

#include <QString>

namespace pathfront::inline system {

/// XML cannot hold most control characters, not even as references.
QString xmlText(std::string_view text);

/// A mismatch or an error reply is a `failure`; an adapter's misbehaviour or a stale test is an `error`. Each fault
/// of the model is a skipped test, since it says nothing of the system.
std::string printJunit(std::span<const TestResult> results, const std::vector<FaultRecord>& faults,
                       const std::string& suiteName, const Exploration* exploration = nullptr);

/// JSON with one test a line, which docs/running.md describes.
std::string printRunReport(std::span<const TestResult> results, const std::vector<FaultRecord>& faults,
                           const Exploration* exploration = nullptr);

} // namespace pathfront::inline system
