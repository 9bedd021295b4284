#pragma once

#include "core/engine/machine.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/test_case.h"
#include "core/search/job.h"

// This proves each invariant of a model, or finds inputs that break it. It is the textbook reduction to reachability: a
// copy of the machine goes to an extra state when the invariant is broken, and the portfolio decides whether it can get
// there. Each invariant costs one copy of the machine, and one goal of the portfolio.

namespace pathfront::inline generate {

/// A verdict on each of a model's invariants. The inputs that break one, or make its expression fault, go to the log.
/// One that is proved holds whatever becomes of the others.
std::vector<InvariantStatus> checkInvariants(const MachineRef& machine, FaultLog& log, Job& job);

/// For faults that came to light after the verdicts were made.
void markBrokenInvariants(const Model& model, std::span<const FaultReport> faults, std::span<InvariantStatus> statuses);

/// "the invariant few is proved to hold"
std::string describe(const InvariantVerdict& verdict);

std::vector<InvariantVerdict> verdictsOn(const Model& model, std::span<const InvariantStatus> statuses);

} // namespace pathfront::inline generate
