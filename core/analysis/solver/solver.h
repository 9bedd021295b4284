#pragma once

#include "core/engine/cells.h"
#include "core/engine/fault.h"
#include "core/engine/machine.h"

#include <span>
#include <stop_token>

// Values from Z3. Each call is a pure function of its arguments, within a fixed budget of work, and safe from any
// thread. What it returns has been replayed on the executor, and is as readable as the solver could cheaply make it.

namespace pathfront::inline analysis {

/// Arguments with which the input of a transition or a watch achieves it from a configuration in its state.
std::optional<Cells> solveArguments(const MachineRef& machine, const Configuration& from, ReachTarget reachTarget,
                                    const std::stop_token& stop = {});

/// Inputs that, from a settled configuration, fire the transitions of `path` in order, inputless ones included, and
/// then achieve `reachTarget`. With no configuration, from before the inputless transitions at the start.
std::optional<std::vector<Stimulus>> solvePath(const MachineRef& machine, const std::optional<Configuration>& from,
                                               std::span<const int> path, ReachTarget reachTarget,
                                               const std::stop_token& stop = {});

/// The same two for a fault, as Prover::possibleFaults() lists them: the last input ends in that very fault. For one in
/// an inputless transition, use solvePath() with a path that leads to the transition's state.
std::optional<Cells> solveFaultArguments(const MachineRef& machine, const Configuration& from, const Fault& fault,
                                         const std::stop_token& stop = {});
std::optional<std::vector<Stimulus>> solveFaultPath(const MachineRef& machine, const std::optional<Configuration>& from,
                                                    std::span<const int> path, const Fault& fault,
                                                    const std::stop_token& stop = {});

} // namespace pathfront::inline analysis
