#pragma once

#include "core/generate/test_case.h"

#include <stop_token>

// How `run` and exported tests get to see a real token before a test sends a false one. See first_token.h.

namespace pathfront::inline generate {

/// Whether a test sends a token before it has been given one.
bool sendsATokenFirst(const MachineRef& machine, const Trace& trace);

/// Steps that end with the system giving a token, and that send none: the shortest start of one of the tests, or else
/// what a search finds.
std::optional<Trace> traceToAToken(const MachineRef& machine, std::span<const TestCase> tests,
                                   const std::stop_token& stop);

} // namespace pathfront::inline generate
