#pragma once

#include "core/engine/inputs.h"
#include "core/generate/test_case.h"

#include <span>
#include <stop_token>

// A token that was never issued is made to look like one that was. Sent before any has been seen, it may be of a type
// that even a correct system cannot take. So `run` and exported tests get to see a real token first.

namespace pathfront::inline generate {

enum class FirstToken { None, Given, Sent };

/// Which comes first in some tests, taken in order: the system gives a token, or it is sent one.
FirstToken firstTokenIn(const MachineRef& machine, std::span<const Inputs> tests);

/// A short test in which the system gives a token without having been sent one, if any is found.
std::optional<Inputs> wayToAToken(const MachineRef& machine, const std::stop_token& stop);

/// Whether a test sends a token before it has been given one.
bool sendsATokenFirst(const MachineRef& machine, const Trace& trace);

/// Steps that end with the system giving a token, and that send none: the shortest start of one of the tests, or else
/// what a search finds.
std::optional<Trace> traceToAToken(const MachineRef& machine, std::span<const TestCase> tests,
                                   const std::stop_token& stop);

} // namespace pathfront::inline generate
