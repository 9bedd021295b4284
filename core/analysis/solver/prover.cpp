#include "core/analysis/solver/prover.h"

#include "core/analysis/solver/induction.h"
#include "core/analysis/solver/reasons.h"
#include "core/analysis/solver/satisfier.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

constexpr unsigned kWorkOfOneStep = 200'000;

} // namespace

struct Prover::Parts {
    Parts(MachineRef compiled, const std::stop_token& stop)
        : machine(std::move(compiled)), model(machine->model()), ranges(*machine, stop) {}

    bool rangesRefute(const SolverGoal& solverGoal, const Premises& premises) const {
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

    /// Whether a condition that `build` makes of a run from the goal's state cannot hold within the ranges.
    template <typename Build>
    bool solverRefutes(const SolverGoal& solverGoal, const Build& build, const std::stop_token& stop) const {
        Terms terms;
        SymbolicRun run = runFrom(terms, *machine, ranges, solverGoal.state);
        const Term condition = build(run);
        if (terms.isConstant(condition)) {
            return condition == Term::False;
        }
        return Satisfier(terms, condition, Encoding::Covering, kWorkOfOneStep, stop).check() ==
               Satisfier::Outcome::Impossible;
    }

    MachineRef machine;
    const Model& model;
    ValueRanges ranges;
};

Prover::Prover(MachineRef machine, const std::stop_token& stop)
    : parts_(std::make_unique<Parts>(std::move(machine), stop)) {}

Prover::~Prover() = default;

std::optional<std::string> Prover::refute(ReachTarget reachTarget) const {
    const Model& model = parts_->model;
    if (reachTarget.kind == ReachTarget::Kind::Transition && parts_->ranges.mayFire(reachTarget.index)) {
        return std::nullopt;
    }
    const SolverGoal solverGoal(model, reachTarget);
    if (!parts_->ranges.mayReach(solverGoal.state)) {
        return unreachableReason(model, solverGoal.state);
    }
    if (parts_->machine->reaction(solverGoal.state, solverGoal.input) == nullptr) {
        return printName(model.states[solverGoal.state].name) + " has no transition " +
               (solverGoal.input == kNoInput ? "without an input"
                                             : "on " + printName(model.inputs[solverGoal.input].name));
    }
    return explain(*parts_->machine, parts_->ranges, solverGoal,
                   [&](const Premises& premises) { return parts_->rangesRefute(solverGoal, premises); });
}

Prover::Answer Prover::decide(ReachTarget reachTarget, int effort, const std::stop_token& stop) const {
    if (auto reason = refute(reachTarget)) {
        return {std::move(reason)};
    }
    const SolverGoal solverGoal(parts_->model, reachTarget);
    const auto refutes = [&](const Premises& premises) {
        const auto build = [&](SymbolicRun& run) {
            if (solverGoal.input != kNoInput) {
                run.receive(solverGoal.input);
            }
            for (const int rival : premises.rivals) {
                run.requireGuard(rival, false);
            }
            if (premises.action) {
                run.fire(solverGoal.transition);
            } else if (premises.condition != nullptr) {
                run.requireCondition(*premises.condition, solverGoal.input);
            }
            return run.condition();
        };
        return parts_->solverRefutes(solverGoal, build, stop);
    };
    if (auto reason = explain(*parts_->machine, parts_->ranges, solverGoal, refutes)) {
        // A check that was cut short may have left the blame on the wrong part.
        return {stop.stop_requested() ? std::nullopt : std::move(reason)};
    }
    return decideByInduction(parts_->machine, parts_->ranges, solverGoal, effort, stop);
}

const std::vector<Fault>& Prover::possibleFaults(int transition) const {
    return parts_->ranges.possibleFaults(transition);
}

Prover::Answer Prover::decideFault(const Fault& fault, int effort, const std::stop_token& stop) const {
    const SolverGoal solverGoal(parts_->model, fault);
    const auto build = [&](SymbolicRun& run) {
        run.await(solverGoal.state, solverGoal.input);
        return solverGoal.attempt(run);
    };
    if (std::ranges::count(possibleFaults(fault.transition), fault) == 0 ||
        parts_->solverRefutes(solverGoal, build, stop)) {
        return {inductiveReason(parts_->model, solverGoal, "")};
    }
    return decideByInduction(parts_->machine, parts_->ranges, solverGoal, effort, stop);
}

} // namespace pathfront::inline analysis
