#include "core/analysis/solver/solver.h"

#include "core/analysis/solver/path_solver.h"

namespace pathfront::inline analysis {
namespace {

std::optional<Cells> argumentsFor(const MachineRef& machine, const Configuration& from, const SolverGoal& solverGoal,
                                  const std::stop_token& stop) {
    if (stop.stop_requested()) {
        return std::nullopt;
    }
    const auto stimuli = solveGoal(machine, &from, {}, solverGoal, stop);
    return stimuli && !stimuli->empty() ? std::optional(stimuli->front().arguments) : std::nullopt;
}

} // namespace

std::optional<Cells> solveArguments(const MachineRef& machine, const Configuration& from, ReachTarget reachTarget,
                                    const std::stop_token& stop) {
    return argumentsFor(machine, from, SolverGoal(machine->model(), reachTarget), stop);
}

std::optional<std::vector<Stimulus>> solvePath(const MachineRef& machine, const std::optional<Configuration>& from,
                                               std::span<const int> path, ReachTarget reachTarget,
                                               const std::stop_token& stop) {
    return solveGoal(machine, from ? &*from : nullptr, path, SolverGoal(machine->model(), reachTarget), stop);
}

std::optional<Cells> solveFaultArguments(const MachineRef& machine, const Configuration& from, const Fault& fault,
                                         const std::stop_token& stop) {
    return argumentsFor(machine, from, SolverGoal(machine->model(), fault), stop);
}

std::optional<std::vector<Stimulus>> solveFaultPath(const MachineRef& machine, const std::optional<Configuration>& from,
                                                    std::span<const int> path, const Fault& fault,
                                                    const std::stop_token& stop) {
    return solveGoal(machine, from ? &*from : nullptr, path, SolverGoal(machine->model(), fault), stop);
}

} // namespace pathfront::inline analysis
