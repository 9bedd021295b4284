#include "core/analysis/timing.h"

#include "core/model/chart/hierarchy.h"
#include "core/model/margin.h"
#include "core/model/time_outs.h"
#include "core/model/traversal.h"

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

bool dependsOnNow(const Model& model, const Transition& transition) {
    bool reads = transition.guard && readsNow(model, *transition.guard);
    forEachStatement(transition.action, [&](const Statement& statement) {
        reads =
            reads || std::ranges::any_of(statement.operands, [&](const Expr& part) { return readsNow(model, part); });
    });
    return reads;
}

/// Whether `now` matters to the step that a transition on an input begins.
bool stepDependsOnNow(const Machine& machine, const Transition& transition) {
    const Model& model = machine.model();
    const auto follows = [&](int t) { return model.transitions[t].input == kNoInput; };
    const auto isRivalThatDoes = [&](int t) {
        return model.transitions[t].input == transition.input && dependsOnNow(model, model.transitions[t]);
    };
    return model.now && !model.isChart() && transition.input != kNoInput && transition.input != model.wait &&
           (std::ranges::any_of(machine.leaving(transition.source), isRivalThatDoes) ||
            std::ranges::any_of(machine.leaving(transition.target), follows));
}

std::vector<int> insertWaits(const Machine& machine, std::span<const int> path, bool beforeInputs) {
    const Model& model = machine.model();
    std::vector<int> whole;
    for (const int index : path) {
        const Transition& transition = model.transitions[index];
        if (transition.fromRest || stepDependsOnNow(machine, transition) ||
            (beforeInputs && transition.stays && transition.input != kNoInput &&
             hasGuardedDeadline(machine, transition.source))) {
            std::ranges::copy_if(machine.leaving(transition.source), std::back_inserter(whole),
                                 [&](int t) { return model.transitions[t].input == model.wait; });
        }
        whole.push_back(index);
    }
    return whole;
}

} // namespace

Stimulus waitOf(const Model& model, Cell ms) {
    Stimulus wait{model.wait.value(), {{ms}}};
    wait.arguments.cells.resize(model.inputs[wait.input].cells);
    return wait;
}

int cellOfChoice(const Model& model, int choice) {
    const std::vector<Field>& parameters = model.inputs[model.wait.value()].parameters;
    return parameters[indexOf(parameters, model.variables[model.choices[choice].variable].name).value()].offset;
}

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
            running.push_back({timer.state, timer.deadline, count - 1, timer.choice});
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
                return other.state == first->state ? other.choice >= 0 || first->choice >= 0
                                                   : mayBeActiveTogether(model, other.state, first->state);
            })) {
            return true;
        }
    }
    return false;
}

bool keepsTime(const Model& model, int variable) {
    if (variable == model.now || variable == marginLeftIn(model)) {
        return true;
    }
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
