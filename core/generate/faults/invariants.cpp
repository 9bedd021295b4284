#include "core/generate/faults/invariants.h"

#include "core/analysis/budgets.h"
#include "core/engine/inputs.h"
#include "core/explore/portfolio.h"
#include "core/model/building.h"
#include "core/model/choices.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::inline generate {
namespace {

/// A machine without invariants that leaves for a dead end when it comes to rest with one broken. Its last transition
/// fires just then, and those with the invariant's id try the condition.
MachineRef detectorOf(Model model, const Invariant& invariant) {
    const int broken = static_cast<int>(model.states.size());
    for (int state = 0; state < broken; ++state) {
        Expr guard = formulas::hasTruthValue(false, invariant.condition);
        model.numberConditions(guard);
        model.transitions.push_back(
            {{.name = invariant.name, .id = invariant.id, .hidden = true}, state, broken, kNoInput, std::move(guard)});
    }
    // The invariant must hold before each time-out.
    std::ranges::stable_partition(model.transitions, [](const Transition& t) { return !t.fromRest; });
    model.transitions.push_back({{.name = invariant.name, .hidden = true}, broken, broken + 1});
    model.states.resize(broken + 2);
    model.invariants.clear();
    return std::make_shared<Machine>(std::move(model));
}

struct InvariantFinding {
    bool proved = false;
    FaultReport report;
};

InvariantFinding examine(const MachineRef& machine, const Invariant& invariant, Job& job) {
    const std::stop_token stop = job.stopToken();
    int proofsLeft = budgets::kProofsOfInvariant * job.effort();
    const MachineRef detector = detectorOf(machine->model(), invariant);
    const Prover prover(detector, stop);
    const int last = static_cast<int>(detector->model().transitions.size()) - 1;
    const auto shownBy = [&](const Inputs& inputs) {
        return InvariantFinding{.report = shortened(machine, faultOf(machine, translate(*detector, *machine, inputs)))};
    };
    if (!Executor(detector).start()) {
        return {};
    }
    Portfolio portfolio(std::make_shared<MoveRules>(detector), prover, {{{ReachTarget::Kind::Transition, last}}},
                        {.moves = budgets::kMovesToBreakInvariant}, job);
    const Reached found = portfolio.decideAll(job.effort()).front();
    if (found.witness) {
        return shownBy(*found.witness);
    }
    bool proved = found.infeasible.has_value();
    for (int check = 0; check < last; ++check) {
        if (detector->model().transitions[check].id != invariant.id) {
            continue;
        }
        for (const Fault& fault : prover.possibleFaults(check)) {
            if (portfolio.provedFaultless() && !outgrowsItsType(fault)) {
                continue;
            }
            if (fault.kind == FaultKind::EndlessChain) {
                continue; // the model's own, since nothing leads back from the dead end
            }
            const Prover::Answer answer = proofsLeft-- > 0 ? prover.decideFault(fault, stop) : Prover::Answer();
            if (answer.witness) {
                return shownBy(*answer.witness);
            }
            proved = proved && answer.infeasible;
        }
    }
    return {.proved = proved && !stop.stop_requested()};
}

} // namespace

std::vector<InvariantStatus> checkInvariants(const MachineRef& machine, FaultLog& log, Job& job) {
    const std::vector<Invariant>& invariants = machine->model().invariants;
    std::vector<InvariantStatus> statuses(invariants.size(), InvariantStatus::Unknown);
    const FaultReport start = faultOf(machine, {});
    log.note(start);
    for (std::size_t i = 0; i < invariants.size() && !start.fault && job.proceed(); ++i) {
        const InvariantFinding finding = examine(machine, invariants[i], job);
        log.note(finding.report);
        statuses[i] =
            finding.proved && !mayRepeatAChoice(machine->model()) ? InvariantStatus::Proved : InvariantStatus::Unknown;
    }
    markBrokenInvariants(machine->model(), log.reports(), statuses);
    return statuses;
}

void markBrokenInvariants(const Model& model, std::span<const FaultReport> faults,
                          std::span<InvariantStatus> statuses) {
    for (const FaultReport& report : faults) {
        if (const Invariant* broken = invariantOf(report.fault, model)) {
            statuses[broken - model.invariants.data()] = InvariantStatus::Broken;
        }
    }
}

std::string describe(const InvariantVerdict& verdict) {
    return fmt::format("the invariant {} {}", printName(verdict.name),
                       verdict.status == InvariantStatus::Proved   ? "is proved to hold"
                       : verdict.status == InvariantStatus::Broken ? "is broken"
                                                                   : "was neither broken nor proved");
}

std::vector<InvariantVerdict> verdictsOn(const Model& model, std::span<const InvariantStatus> statuses) {
    std::vector<InvariantVerdict> verdicts;
    for (const InvariantStatus status : statuses) {
        // The hidden ones come last.
        if (const Invariant& invariant = model.invariants[verdicts.size()]; !invariant.hidden) {
            verdicts.push_back({invariant.name, status});
        }
    }
    return verdicts;
}

} // namespace pathfront::inline generate
