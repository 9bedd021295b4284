#include "core/explore/path_solving.h"

#include "core/analysis/budgets.h"
#include "core/analysis/effects.h"
#include "core/analysis/solver/path_solver.h"
#include "core/analysis/timing.h"

#include <algorithm>
#include <cmath>

namespace pathfront::inline explore {
namespace {

constexpr std::size_t kMostSolvedSteps = 64;

std::int64_t solverCallsFor(double share) {
    return budgets::shareOf(budgets::kSolverCallsForPaths, std::sqrt(share));
}

/// Sends an input that achieves a reach target, with the stimulus's own arguments if they do.
bool sendToward(Executor& executor, ArgumentFinder& finder, ReachTarget reachTarget, Stimulus& stimulus) {
    Configuration here;
    executor.save(here);
    if (reachTarget.kind == ReachTarget::Kind::Transition && executor.send(stimulus.input, stimulus.arguments) &&
        executor.firedOnInput(reachTarget.index)) {
        return true;
    }
    executor.load(here);
    std::optional<Cells> arguments = finder.find(executor, reachTarget, stimulus.input);
    if (arguments) {
        stimulus.arguments = std::move(*arguments);
    }
    return arguments && executor.send(stimulus.input, stimulus.arguments);
}

} // namespace

int PathSolving::stateAfter(std::span<const int> path, int from) const {
    return path.empty() ? from : rules->machine()->model().transitions[path.back()].target;
}

std::optional<std::vector<int>> PathSolving::leadTo(ReachTarget reachTarget, std::vector<int> path, int from) const {
    const Machine& machine = *rules->machine();
    std::ranges::copy(withWaits(machine, wanted.wayFrom(stateAfter(path, from))), std::back_inserter(path));
    if (stateOf(machine.model(), reachTarget) != stateAfter(path, from)) {
        return std::nullopt;
    }
    if (reachTarget.kind == ReachTarget::Kind::Transition) {
        std::ranges::copy(withWaits(machine, std::array{reachTarget.index}), std::back_inserter(path));
        path.pop_back();
    }
    return path;
}

std::optional<Inputs> PathSolving::along(Inputs before, const std::vector<int>& path) const {
    const MachineRef& machine = rules->machine();
    Configuration from = machine->initial();
    if (!before.empty()) {
        Executor executor(machine);
        executor.start();
        std::ranges::for_each(before, [&](const Stimulus& s) { executor.send(s.input, s.arguments); });
        executor.save(from);
    }
    for (const ReachTarget reachTarget : reachTargets) {
        const std::optional<std::vector<int>> lead = leadTo(reachTarget, path, from.state());
        if (auto rest = lead ? solvePath(machine, before.empty() ? nullptr : &from, *lead,
                                         {machine->model(), reachTarget}, stop)
                             : std::nullopt) {
            std::ranges::move(*rest, std::back_inserter(before));
            return before;
        }
    }
    return std::nullopt;
}

std::optional<Inputs> PathSolving::changingLastSteps(const Inputs& inputs, double share) const {
    Executor executor(rules->machine());
    executor.start();
    std::vector<int> path(executor.fired().begin(), executor.fired().end());
    std::vector<std::size_t> starts; ///< of each input's step in the path
    std::vector<std::size_t> free;   ///< the inputs whose arguments are stored
    for (const Stimulus& stimulus : inputs) {
        executor.send(stimulus.input, stimulus.arguments);
        if (!executor.fired().empty() && stimulus.input != rules->machine()->model().wait &&
            !rules->influence(executor.fired().front()).cells.empty()) {
            free.push_back(starts.size());
        }
        starts.push_back(starts.empty() ? 0 : path.size());
        path.insert(path.end(), executor.fired().begin(), executor.fired().end());
    }
    std::int64_t calls = 2 * solverCallsFor(share);
    for (std::size_t count = 0; count < free.size() && calls-- > 0 && !stop.stop_requested();) {
        count = std::min(count + count / 4 + 1, free.size());
        const std::size_t first = free[free.size() - count];
        if (path.size() - starts[first] > kMostSolvedSteps) {
            break;
        }
        if (auto found = along({inputs.begin(), inputs.begin() + static_cast<std::ptrdiff_t>(first)},
                               {path.begin() + static_cast<std::ptrdiff_t>(starts[first]), path.end()})) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Inputs> PathSolving::changingAWriter(const Inputs& inputs) const {
    const MachineRef& machine = rules->machine();
    const Model& model = machine->model();
    const SolverGoal goal(model, reachTargets.front());
    const auto isPlain = [&](int input) { return input != kNoInput && input != model.wait; };
    if (!isPlain(goal.input)) {
        return std::nullopt;
    }
    Executor executor(machine);
    executor.start();
    std::vector<std::pair<Configuration, int>> steps; // each with the first transition that it fired, or -1
    for (const Stimulus& stimulus : inputs) {
        executor.save(steps.emplace_back().first);
        executor.send(stimulus.input, stimulus.arguments);
        steps.back().second = executor.fired().empty() || !isPlain(stimulus.input) ? -1 : executor.fired().front();
    }
    ArgumentFinder finder(rules, stop);
    std::vector<int> unwritten = variablesReadBy(model, reachTargets.front());
    for (std::size_t at = steps.size(); at-- > 0 && !unwritten.empty() && !stop.stop_requested();) {
        const auto& [from, writer] = steps[at];
        const Effects effects = writer < 0 ? Effects() : effectsOf(model, model.transitions[writer]);
        if (std::erase_if(unwritten, [&](int v) { return std::ranges::binary_search(effects.writes, v); }) == 0 ||
            rules->influence(writer).cells.empty()) {
            continue;
        }
        const std::optional<Stimulus> solved = solveWriter(machine, from, writer, goal, stop);
        if (!solved) {
            continue;
        }
        Inputs changed = inputs;
        changed[at] = *solved;
        executor.load(from);
        bool follows = true;
        for (std::size_t i = at; i < changed.size() && follows; ++i) {
            follows = steps[i].second < 0
                          ? executor.send(changed[i].input, changed[i].arguments)
                          : sendToward(executor, finder, {ReachTarget::Kind::Transition, steps[i].second}, changed[i]);
        }
        changed.push_back({goal.input, rules->space(goal.input).plainest});
        if (follows && executor.state() == goal.state &&
            sendToward(executor, finder, reachTargets.front(), changed.back()) &&
            goal.replay(machine, nullptr, changed).achieved) {
            return changed;
        }
    }
    return std::nullopt;
}

std::optional<Inputs> PathSolving::repeatingAStep(const std::vector<int>& path, double share) const {
    constexpr int kNeighbouringLengths = 3;
    const Machine& machine = *rules->machine();
    const Model& model = machine.model();
    const int state = stateAfter(path, model.initial);
    std::int64_t calls = solverCallsFor(share);
    for (const int loop : machine.leaving(state)) {
        if (model.transitions[loop].target != state || rules->influence(loop).cells.empty() ||
            model.transitions[loop].input == model.wait || (!closed.empty() && closed[loop])) {
            continue;
        }
        // The first lengths that the terms do not rule out are the likeliest.
        std::vector<int> longer = path;
        for (int tried = 0; longer.size() < path.size() + kMostSolvedSteps && calls > 0 && !stop.stop_requested();) {
            longer.insert(longer.end(), tried < kNeighbouringLengths ? 1 : (longer.size() - path.size()) / 2, loop);
            const bool isPossible = std::ranges::any_of(reachTargets, [&](ReachTarget reachTarget) {
                const std::optional<std::vector<int>> lead = leadTo(reachTarget, longer, model.initial);
                return lead && mayHaveSolution(machine, *lead, {model, reachTarget});
            });
            if (auto found = isPossible ? along({}, longer) : std::nullopt) {
                return found;
            }
            tried += isPossible ? 1 : 0;
            calls -= isPossible ? 1 : 0;
        }
        --calls;
    }
    return std::nullopt;
}

} // namespace pathfront::inline explore
