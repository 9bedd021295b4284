#include "core/solve/prover.h"

#include "core/model/printer.h"
#include "core/solve/induction.h"
#include "core/solve/reasons.h"
#include "core/solve/satisfier.h"

#include <algorithm>

namespace pathfront {
namespace {

constexpr unsigned kWorkOfOneStep = 200'000;

} // namespace

struct Prover::Parts {
    Parts(MachineRef compiled, const std::stop_token& stop)
        : machine(std::move(compiled)), model(machine->model()), ranges(*machine, stop) {}

    bool rangesRefute(const Quest& quest, const Premises& premises) const {
        RangeStore store = ranges.storeAt(quest.state, quest.input);
        RangeEvaluator evaluator(model, ranges.codes(), quest.input);
        for (const int rival : premises.rivals) {
            store = evaluator.split(model.transitions[rival].guard, std::move(store)).no;
        }
        if (premises.condition != nullptr) {
            store = evaluator.split(*premises.condition, std::move(store)).yes;
        }
        if (premises.action) {
            evaluator.execute(model.transitions[quest.transition].action, store);
        }
        return !store.live();
    }

    /// Whether a condition that `build` makes of a run from the quest's state cannot hold within the ranges.
    template <typename Build>
    bool solverRefutes(const Quest& quest, const Build& build, const std::stop_token& stop) const {
        Terms terms;
        SymbolicRun run = runFrom(terms, *machine, ranges, quest.state);
        const Term condition = build(run);
        if (terms.isConstant(condition)) {
            return condition == Term::False;
        }
        return Satisfier(terms, condition, Reading::Covering, kWorkOfOneStep, stop).check() ==
               Satisfier::Outcome::Impossible;
    }

    MachineRef machine;
    const Model& model;
    ValueRanges ranges;
};

Prover::Prover(MachineRef machine, const std::stop_token& stop)
    : parts_(std::make_unique<Parts>(std::move(machine), stop)) {}

Prover::~Prover() = default;

std::optional<std::string> Prover::refute(Aim aim) const {
    const Model& model = parts_->model;
    if (aim.kind == Aim::Kind::Transition && parts_->ranges.mayFire(aim.index)) {
        return std::nullopt;
    }
    const Quest quest(model, aim);
    if (!parts_->ranges.mayReach(quest.state)) {
        return unreachableReason(model, quest.state);
    }
    if (parts_->machine->reaction(quest.state, quest.input) == nullptr) {
        return printName(model.states[quest.state].name) + " has no transition " +
               (quest.input == kNoInput ? "without an input" : "on " + printName(model.inputs[quest.input].name));
    }
    return explain(*parts_->machine, parts_->ranges, quest,
                   [&](const Premises& premises) { return parts_->rangesRefute(quest, premises); });
}

Prover::Answer Prover::decide(Aim aim, int effort, const std::stop_token& stop) const {
    if (auto reason = refute(aim)) {
        return {std::move(reason)};
    }
    const Quest quest(parts_->model, aim);
    const auto refutes = [&](const Premises& premises) {
        const auto build = [&](SymbolicRun& run) {
            if (quest.input != kNoInput) {
                run.receive(quest.input);
            }
            for (const int rival : premises.rivals) {
                run.requireGuard(rival, false);
            }
            if (premises.action) {
                run.fire(quest.transition);
            } else if (premises.condition != nullptr) {
                run.requireCondition(*premises.condition, quest.input);
            }
            return run.condition();
        };
        return parts_->solverRefutes(quest, build, stop);
    };
    if (auto reason = explain(*parts_->machine, parts_->ranges, quest, refutes)) {
        // A check that was cut short may have left the blame on the wrong part.
        return {stop.stop_requested() ? std::nullopt : std::move(reason)};
    }
    return decideByInduction(parts_->machine, parts_->ranges, quest, effort, stop);
}

const std::vector<Fault>& Prover::possibleFaults(int transition) const {
    return parts_->ranges.possibleFaults(transition);
}

Prover::Answer Prover::decideFault(const Fault& fault, int effort, const std::stop_token& stop) const {
    const Quest quest(parts_->model, fault);
    const auto build = [&](SymbolicRun& run) {
        run.await(quest.state, quest.input);
        return quest.attempt(run);
    };
    if (std::ranges::count(possibleFaults(fault.transition), fault) == 0 || parts_->solverRefutes(quest, build, stop)) {
        return {inductiveReason(parts_->model, quest, "")};
    }
    return decideByInduction(parts_->machine, parts_->ranges, quest, effort, stop);
}

} // namespace pathfront
