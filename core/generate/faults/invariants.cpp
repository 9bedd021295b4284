#include "core/generate/faults/invariants.h"

#include "core/analysis/budgets.h"
#include "core/analysis/effects.h"
#include "core/engine/inputs.h"
#include "core/explore/reach.h"
#include "core/model/building.h"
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

InvariantFinding examine(const MachineRef& machine, const Invariant& invariant, const std::stop_token& stop) {
    int proofsLeft = budgets::kProofsOfInvariant;
    const MachineRef detector = detectorOf(machine->model(), invariant);
    const Prover prover(detector, stop);
    const int last = static_cast<int>(detector->model().transitions.size()) - 1;
    const auto shownBy = [&](const Inputs& inputs) {
        return InvariantFinding{.report = shortened(machine, faultOf(machine, translate(*detector, *machine, inputs)))};
    };
    const Reached found = reach(
        std::make_shared<MoveRules>(detector), prover, std::array{ReachTarget{ReachTarget::Kind::Transition, last}},
        {.budget = budgets::kMovesToBreakInvariant, .closed = refutedTransitions(detector->model(), prover)}, stop);
    if (found.witness) {
        return shownBy(*found.witness);
    }
    bool proved = found.infeasible.has_value();
    for (int check = 0; check < last; ++check) {
        if (detector->model().transitions[check].id != invariant.id) {
            continue;
        }
        for (const Fault& fault : prover.possibleFaults(check)) {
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

/// A search is slow to go round a long loop many times, so this fires each writer of an invariant's variables over and
/// over.
void repeatWriters(const MachineRef& machine, const Invariant& invariant, FaultLog& log, const std::stop_token& stop) {
    constexpr int kMostRounds = 300;
    std::int64_t workLeft = budgets::kMovesOfRepeatedWriters;
    const Model& model = machine->model();
    const std::vector<int> read = effectsOf(model, {.guard = invariant.condition}).reads;
    const std::vector<Effects> effects = effectsOf(model);
    MoveGraph graph(std::make_shared<MoveRules>(machine), stop);
    ReachTargetSet reachTargets(model, {});
    for (int t = 0; t < std::ssize(effects); ++t) {
        if (std::ranges::find_first_of(effects[t].writes, read) == effects[t].writes.end()) {
            continue;
        }
        reachTargets.add({ReachTarget::Kind::Transition, t});
        PathQuery leg{.from = graph.start()->to, .restartCost = std::nullopt, .budget = budgets::kMovesToRepeatWriter};
        for (int round = 0; leg.from && round < kMostRounds && workLeft > 0; ++round) {
            const PathResult found = findPath(graph, reachTargets, leg, stop);
            workLeft -= found.work;
            leg.from = found.path ? std::optional(found.path->moves.back()->to) : std::nullopt;
        }
        reachTargets.remove({ReachTarget::Kind::Transition, t});
    }
    for (Inputs& inputs : graph.faultyInputs()) {
        log.note(shortened(machine, faultOf(machine, std::move(inputs))));
    }
}

} // namespace

std::vector<InvariantStatus> checkInvariants(const MachineRef& machine, FaultLog& log, Job& job) {
    const std::vector<Invariant>& invariants = machine->model().invariants;
    std::vector<InvariantFinding> findings(invariants.size());
    const auto judge = [&] {
        std::vector<InvariantStatus> statuses;
        for (std::size_t i = 0; i < invariants.size(); ++i) {
            log.note(findings[i].report);
            statuses.push_back(findings[i].proved ? InvariantStatus::Proved : InvariantStatus::Unknown);
        }
        markBrokenInvariants(machine->model(), log.reports(), statuses);
        return statuses;
    };
    if (const FaultReport start = faultOf(machine, {}); start.fault) {
        log.note(start);
        return judge();
    }
    job.forEach(std::ssize(invariants), [&](std::int64_t i, int /*thread*/) {
        findings[i] = examine(machine, invariants[i], job.stopToken());
    });
    const std::vector<InvariantStatus> sofar = judge();
    for (std::size_t i = 0; i < invariants.size() && job.proceed(); ++i) {
        if (sofar[i] == InvariantStatus::Unknown) {
            repeatWriters(machine, invariants[i], log, job.stopToken());
        }
    }
    return judge();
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
        verdicts.push_back({model.invariants[verdicts.size()].name, status});
    }
    return verdicts;
}

} // namespace pathfront::inline generate
