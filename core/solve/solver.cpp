#include "core/solve/solver.h"

#include "core/solve/path_solver.h"

namespace pathfront {
namespace {

std::optional<Cells> argumentsFor(const MachineRef& machine, const Configuration& from, const Quest& quest,
                                  const std::stop_token& stop) {
    if (stop.stop_requested()) {
        return std::nullopt;
    }
    const auto stimuli = solveQuest(machine, &from, {}, quest, stop);
    return stimuli && !stimuli->empty() ? std::optional(stimuli->front().arguments) : std::nullopt;
}

} // namespace

std::optional<Cells> solveArguments(const MachineRef& machine, const Configuration& from, Aim aim,
                                    const std::stop_token& stop) {
    return argumentsFor(machine, from, Quest(machine->model(), aim), stop);
}

std::optional<std::vector<Stimulus>> solvePath(const MachineRef& machine, const std::optional<Configuration>& from,
                                               std::span<const int> path, Aim aim, const std::stop_token& stop) {
    return solveQuest(machine, from ? &*from : nullptr, path, Quest(machine->model(), aim), stop);
}

std::optional<Cells> solveFaultArguments(const MachineRef& machine, const Configuration& from, const Fault& fault,
                                         const std::stop_token& stop) {
    return argumentsFor(machine, from, Quest(machine->model(), fault), stop);
}

std::optional<std::vector<Stimulus>> solveFaultPath(const MachineRef& machine, const std::optional<Configuration>& from,
                                                    std::span<const int> path, const Fault& fault,
                                                    const std::stop_token& stop) {
    return solveQuest(machine, from ? &*from : nullptr, path, Quest(machine->model(), fault), stop);
}

} // namespace pathfront
