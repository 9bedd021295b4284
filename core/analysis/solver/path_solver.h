#pragma once

#include "core/analysis/solver/solver_goal.h"

#include <stop_token>

// The path solver finds arguments with which the machine fires a given path. It is textbook symbolic execution: the
// path's conditions are collected as terms and given to Z3. Z3's reals do not round, so a solution is replayed on the
// executor; if that disagrees, the solution is ruled out and another is sought, up to kAttempts times in all. Each
// check has a budget of Z3's work that grows linearly with the number of inputs. Each call is a pure function of its
// arguments and safe from any thread, and its values are as readable as the solver could cheaply make them.

namespace pathfront::inline analysis {

/// Makes a run fire the transitions of a path from a state, each input coming only when the machine is at rest. Gives
/// the state that it ends in, or nothing if the transitions do not join up.
std::optional<int> followPath(SymbolicRun& run, const Model& model, int state, std::span<const int> path);

/// Makes the run's last step end in a state: nothing more fires, and the invariants hold.
void endPath(SymbolicRun& run, int state);

/// Replayed inputs that, from a settled configuration, fire the transitions of `path` in order, inputless ones
/// included, and then achieve a goal. With no configuration, from before the inputless transitions at the start.
std::optional<std::vector<Stimulus>> solvePath(const MachineRef& machine, const Configuration* from,
                                               std::span<const int> path, const SolverGoal& solverGoal,
                                               const std::stop_token& stop = {});

/// False if solvePath() from the start would fail without asking Z3. It takes microseconds for each transition.
bool mayHaveSolution(const Machine& machine, std::span<const int> path, const SolverGoal& solverGoal);

/// Arguments with which the input of a transition or a watch achieves it from a configuration in its state.
std::optional<Cells> solveArguments(const MachineRef& machine, const Configuration& from, ReachTarget reachTarget,
                                    const std::stop_token& stop = {});

/// Replayed inputs that fire a path from the start, hidden transitions too, and nothing after it.
std::optional<std::vector<Stimulus>> solveExactPath(const MachineRef& machine, std::span<const int> path,
                                                    const std::stop_token& stop);

/// Advances a run that has the initial values, and gives what must hold of it.
using RunMaker = std::function<Term(Terms&, SymbolicRun&)>;

/// The inputs of such a run, with arguments for which that holds. They have not been replayed.
std::optional<std::vector<Stimulus>> solveRun(const MachineRef& machine, const RunMaker& make,
                                              const std::stop_token& stop);

/// An input that fires a transition from a configuration, and stores values with which a goal could be achieved if its
/// state came next. It has not been replayed.
std::optional<Stimulus> solveWriter(const MachineRef& machine, const Configuration& from, int writer,
                                    const SolverGoal& solverGoal, const std::stop_token& stop);

} // namespace pathfront::inline analysis
