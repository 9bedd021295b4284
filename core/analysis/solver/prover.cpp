#include "core/analysis/solver/prover.h"

#include "core/analysis/budgets.h"
#include "core/analysis/solver/induction.h"
#include "core/analysis/solver/last_writers.h"
#include "core/analysis/solver/reasons.h"
#include "core/analysis/solver/satisfier.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

constexpr int kFewTransitions = 100;

bool rangesRefute(const Model& model, const ValueRanges& ranges, const SolverGoal& solverGoal,
                  const Premises& premises) {
    RangeStore store = ranges.storeAt(solverGoal.state, solverGoal.input);
    RangeEvaluator evaluator(model, ranges.codes(), solverGoal.input);
    for (const int rival : premises.rivals) {
        store = evaluator.split(model.transitions[rival].guard, std::move(store)).no;
    }
    if (premises.condition != nullptr) {
        store = evaluator.split(*premises.condition, std::move(store)).yes;
    }
    if (premises.action) {
        evaluator.execute(model.transitions[solverGoal.transition].action, store);
    }
    return !store.live();
}

/// The goal whose one step says most about a reach target: that of its stand-in, if it has one.
SolverGoal stepGoalOf(const Machine& machine, ReachTarget reachTarget) {
    if (reachTarget.kind == ReachTarget::Kind::Watch) {
        return {machine.model(), reachTarget};
    }
    SolverGoal goal(machine.model(), ReachTarget{reachTarget.kind, machine.asTried(reachTarget.index)});
    goal.state = stateTriedIn(machine.model().transitions[goal.transition]);
    return goal;
}

} // namespace

Prover::Prover(MachineRef machine, const std::stop_token& stop)
    : machine_(std::move(machine)), ranges_(std::make_shared<ValueRanges>(*machine_, stop)) {}

std::optional<std::string> Prover::refute(ReachTarget reachTarget) const {
    const Model& model = machine_->model();
    if (reachTarget.kind == ReachTarget::Kind::Transition && ranges_->mayFire(reachTarget.index)) {
        return std::nullopt;
    }
    const SolverGoal solverGoal = stepGoalOf(*machine_, reachTarget);
    const Transition* tried = solverGoal.watch == nullptr ? &model.transitions[solverGoal.transition] : nullptr;
    if (!ranges_->mayReach(solverGoal.state)) {
        return model.isChart() && tried != nullptr && tried->beforeLowering
                   ? untriedReason(model, *tried)
                   : unreachableReason(model, solverGoal.state);
    }
    if (machine_->reaction(solverGoal.state, solverGoal.input) == nullptr) {
        return (model.isChart() ? "the model" : printName(model.states[solverGoal.state].name)) +
               " has no transition " +
               (solverGoal.input == kNoInput ? "without an input"
                                             : "on " + printName(model.inputs[solverGoal.input].name));
    }
    std::optional<std::string> reason = explain(*machine_, *ranges_, solverGoal, [&](const Premises& premises) {
        return rangesRefute(model, *ranges_, solverGoal, premises);
    });
    return reason || tried == nullptr || !tried->isStandIn ? reason : inductiveReason(model, solverGoal, "");
}

Prover::Answer Prover::decide(ReachTarget reachTarget, const std::stop_token& stop, double share) const {
    if (auto reason = refute(reachTarget)) {
        return {std::move(reason)};
    }
    const SolverGoal solverGoal(machine_->model(), reachTarget);
    const SolverGoal step = stepGoalOf(*machine_, reachTarget);
    const auto refutes = [&](const Premises& premises) {
        Terms terms;
        SymbolicRun run = runFrom(terms, *machine_, *ranges_, step.state);
        if (step.input != kNoInput) {
            run.receive(step.input);
        }
        for (const int rival : premises.rivals) {
            run.requireGuard(rival, false);
        }
        if (premises.action) {
            run.fire(step.transition);
        } else if (premises.condition != nullptr) {
            run.requireCondition(*premises.condition, step.input);
        }
        return isImpossible(terms, run.condition(), budgets::kSolverOnOneStep, stop);
    };
    if (auto reason = explain(*machine_, *ranges_, step, refutes)) {
        // A check that was cut short may have left the blame on the wrong part.
        return {stop.stop_requested() ? std::nullopt : std::move(reason)};
    }
    // Induction comes first where it can cope, since it gives the invariant as its reason.
    const bool isLarge = std::ssize(machine_->model().transitions) > kFewTransitions;
    std::optional<std::string> reason =
        isLarge ? refuteByLastWriters(*machine_, *ranges_, solverGoal, stop) : std::nullopt;
    Answer answer = !reason && share > 0 ? decideByInduction(machine_, *ranges_, solverGoal, share, stop)
                                         : Answer{std::move(reason)};
    if (!isLarge && !answer.infeasible && !answer.witness) {
        answer.infeasible = refuteByLastWriters(*machine_, *ranges_, solverGoal, stop);
    }
    return answer;
}

const std::vector<Fault>& Prover::possibleFaults(int transition) const {
    return ranges_->possibleFaults(transition);
}

Prover::Answer Prover::decideFault(const Fault& fault, const std::stop_token& stop) const {
    const SolverGoal solverGoal(machine_->model(), fault);
    const auto solverRefutes = [&] {
        Terms terms;
        SymbolicRun run = runFrom(terms, *machine_, *ranges_, solverGoal.state);
        run.await(solverGoal.state, solverGoal.input);
        return isImpossible(terms, solverGoal.attempt(run), budgets::kSolverOnOneStep, stop);
    };
    if (std::ranges::count(possibleFaults(fault.transition), fault) == 0 || solverRefutes()) {
        return {inductiveReason(machine_->model(), solverGoal, "")};
    }
    return decideByInduction(machine_, *ranges_, solverGoal, 1, stop);
}

} // namespace pathfront::inline analysis
