#include "core/analysis/timing.h"

#include "core/model/chart/hierarchy.h"

#include <algorithm>
#include <set>

namespace pathfront::inline analysis {
namespace {

bool hasGuardedDeadline(const Machine& machine, int state) {
    const Model& model = machine.model();
    return std::ranges::any_of(machine.leaving(state), [&](int t) {
        return !model.isChart() && model.transitions[t].fromRest &&
               &dueCondition(model, t) != &*model.transitions[t].guard;
    });
}

std::vector<int> insertWaits(const Machine& machine, std::span<const int> path, bool beforeInputs) {
    const Model& model = machine.model();
    std::vector<int> whole;
    for (const int index : path) {
        const Transition& transition = model.transitions[index];
        if (transition.fromRest || (beforeInputs && transition.stays && transition.input != kNoInput &&
                                    hasGuardedDeadline(machine, transition.source))) {
            std::ranges::copy_if(machine.leaving(transition.source), std::back_inserter(whole),
                                 [&](int t) { return model.transitions[t].input == model.wait; });
        }
        whole.push_back(index);
    }
    return whole;
}

} // namespace

std::vector<Cell> deadlinesOf(const Machine& machine, int state) {
    std::set<Cell> deadlines;
    for (const int t : machine.leaving(state)) {
        if (const Cell after = machine.model().transitions[t].written().after; after > 0) {
            deadlines.insert(after);
        }
    }
    return {deadlines.begin(), deadlines.end()};
}

Cell timeInState(const Model& model, const Cells& variables) {
    return variables.cells[model.variables[model.timeInState.value()].offset];
}

std::vector<RunningDeadline> runningDeadlines(const Machine& machine, const Configuration& configuration) {
    const Model& model = machine.model();
    std::vector<RunningDeadline> running;
    for (const Timer& timer : model.timers) {
        if (const Cell count = configuration.variables.cells[model.variables[timer.variable].offset]; count > 0) {
            running.push_back({timer.state, timer.deadline, count - 1});
        }
    }
    for (const Cell deadline : model.timeInState ? deadlinesOf(machine, configuration.state()) : std::vector<Cell>()) {
        if (const Cell left = deadline - timeInState(model, configuration.variables); left > 0) {
            running.push_back({configuration.state(), deadline, left});
        }
    }
    std::ranges::stable_sort(running, {}, &RunningDeadline::left);
    return running;
}

bool hasOverlappingTimers(const Model& model) {
    for (auto first = model.timers.begin(); first != model.timers.end(); ++first) {
        if (std::any_of(model.timers.begin(), first, [&](const Timer& other) {
                return other.state != first->state && mayBeActiveTogether(model, other.state, first->state);
            })) {
            return true;
        }
    }
    return false;
}

bool keepsTime(const Model& model, int variable) {
    if (model.waitLeft) {
        return variable <= *model.waitLeft && variable >= *model.waitLeft - std::ssize(model.timers);
    }
    return model.timeInState && (variable == *model.timeInState || variable == *model.timeInState + 1);
}

int inputThatFires(const Machine& machine, int transition) {
    const Transition& tried = machine.model().transitions[machine.asTried(transition)];
    return machine.model().isChart() && tried.written().after > 0 ? machine.model().wait.value() : tried.input;
}

std::vector<int> withWaits(const Machine& machine, std::span<const int> path) {
    return insertWaits(machine, path, false);
}

std::vector<int> withAllWaits(const Machine& machine, std::span<const int> path) {
    return insertWaits(machine, path, true);
}

const Expr& dueCondition(const Model& model, int transition) {
    const Expr& guard = model.transitions[transition].guard.value();
    return guard.operands[0].is(Operator::And) ? guard.operands[0] : guard;
}

} // namespace pathfront::inline analysis
