#include "core/analysis/solver/path_conflict.h"

#include "core/analysis/solver/path_solver.h"
#include "core/analysis/solver/satisfier.h"
#include "core/analysis/timing.h"
#include "core/model/allowed_inputs.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/time_outs.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace pathfront::inline analysis {
namespace {

/// `afterPath` is that the path has ended.
std::string describeRequirement(const Model& model, const SymbolicRun::Requirement& requirement, bool afterPath) {
    using Kind = SymbolicRun::Requirement::Kind;
    const std::string when = requirement.step == 0 ? "at the start" : fmt::format("at input {}", requirement.step);
    if (requirement.kind == Kind::Invariants) {
        return "the invariants must hold " + when;
    }
    const Transition& transition = model.transitions[requirement.transition];
    const std::string name = printName(transition.name);
    if (transition.hidden) {
        return "time must pass " + when;
    }
    if (requirement.kind == Kind::Action) {
        return fmt::format("the action of {} must not fault {}", name, when);
    }
    const std::optional<Expr>& written = transition.written().guard;
    std::string guard = transition.written().otherwise ? "else"
                        : written ? printExpression(model, *written, parametersOf(model, transition.input))
                                  : "";
    if (transition.written().after > 0) {
        guard = printTimeOut(model, transition.written()) + (guard.empty() ? "" : ", " + guard);
    }
    if (const std::optional<Expr> required = preconditionIn(model, transition.source, transition.input)) {
        guard = "requires " + printExpression(model, *required, parametersOf(model, transition.input)) +
                (guard.empty() ? "" : ", " + guard);
    }
    guard = guard.empty() ? "true" : guard;
    return requirement.kind == Kind::Holds ? fmt::format("{} [{}] must hold {}", name, guard, when)
                                           : fmt::format("{} [{}] must not hold {}, or it would fire {}", name, guard,
                                                         when, afterPath ? "as well" : "instead");
}

/// Leaves the places of some requirements that cannot all be met, none of which could be left out. False if it cannot
/// be shown that there are any.
bool narrowToConflict(Satisfier satisfier, std::span<const SymbolicRun::Requirement> all,
                      std::vector<std::size_t>& needed) {
    const auto narrow = [&](const std::vector<std::size_t>& some) {
        std::vector<Term> conditions(some.size());
        std::ranges::transform(some, conditions.begin(), [&](std::size_t place) { return all[place].condition; });
        if (satisfier.check(conditions) != Satisfier::Outcome::Impossible) {
            return false;
        }
        std::vector<std::size_t> core = satisfier.conflict();
        std::ranges::sort(core);
        std::ranges::transform(core, core.begin(), [&](std::size_t place) { return some[place]; });
        needed = std::move(core);
        return true;
    };
    needed.resize(all.size());
    std::iota(needed.begin(), needed.end(), 0);
    if (!narrow(needed)) {
        return false;
    }
    for (std::size_t i = 0; i < needed.size();) {
        std::vector fewer = needed;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        i += narrow(fewer) ? 0 : 1;
    }
    return true;
}

} // namespace

PathConflict conflictIn(const MachineRef& machine, std::span<const int> path, const std::stop_token& stop) {
    const Model& model = machine->model();
    std::size_t alongPath = 0;
    const auto faultsAlong = [&](Terms& /*terms*/, SymbolicRun& run) {
        const int end = followPath(run, model, model.initial, withAllWaits(*machine, path)).value();
        alongPath = run.requirements().size();
        endPath(run, end);
        return run.faultsSince(0);
    };
    Terms terms;
    SymbolicRun run(terms, *machine, machine->initial().variables);
    const Term faults = faultsAlong(terms, run);
    const std::vector<SymbolicRun::Requirement>& all = run.requirements();
    const auto freshSatisfier = [&] {
        return Satisfier(terms, Term::True, Encoding::Covering, 200'000 + 10'000 * static_cast<unsigned>(path.size()),
                         stop);
    };
    const auto never = std::ranges::find(all, Term::False, &SymbolicRun::Requirement::condition);
    std::vector needed{static_cast<std::size_t>(never - all.begin())};
    if (never == all.end() && !narrowToConflict(freshSatisfier(), all, needed)) {
        return {};
    }
    if (faults != Term::False &&
        std::ranges::any_of(needed, [&](std::size_t place) { return all[place].avoidsFault; }) &&
        freshSatisfier().check({&faults, 1}) != Satisfier::Outcome::Impossible) {
        return {.faulty = solveRun(machine, faultsAlong, stop)};
    }
    std::string reason;
    for (const std::size_t place : needed) {
        reason += (reason.empty() ? "" : "; ") + describeRequirement(model, all[place], place >= alongPath);
    }
    return {reason + (never != all.end()   ? ", which the steps before it rule out"
                      : needed.size() == 1 ? ", which no values allow"
                                           : "; no values allow all of that")};
}

} // namespace pathfront::inline analysis
