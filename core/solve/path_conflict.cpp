#include "core/solve/path_conflict.h"

#include "core/analysis/timing.h"
#include "core/model/duration.h"
#include "core/model/expression_printer.h"
#include "core/model/printer.h"
#include "core/solve/path_solver.h"
#include "core/solve/satisfier.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront {
namespace {

std::string describeRequirement(const Model& model, const SymbolicRun::Requirement& requirement) {
    using Kind = SymbolicRun::Requirement::Kind;
    const Transition& transition = model.transitions[requirement.transition];
    const std::string name = printName(transition.name);
    const std::string when = requirement.step == 0 ? "at the start" : fmt::format("at input {}", requirement.step);
    if (transition.hidden) {
        return "time must pass " + when;
    }
    if (requirement.kind == Kind::Action) {
        return fmt::format("the action of {} must not fault {}", name, when);
    }
    const std::optional<Expr>& written = model.written().transitions[requirement.transition].guard;
    std::string guard = transition.otherwise ? "else"
                        : written            ? printExpression(model, *written, parametersOf(model, transition.input))
                                             : "";
    if (transition.after > 0) {
        guard = "after " + printDuration(transition.after) + (guard.empty() ? "" : ", " + guard);
    }
    guard = guard.empty() ? "true" : guard;
    return requirement.kind == Kind::Holds
               ? fmt::format("{} [{}] must hold {}", name, guard, when)
               : fmt::format("{} [{}] must not hold {}, or it would fire instead", name, guard, when);
}

} // namespace

std::optional<std::string> conflictIn(const Machine& machine, std::span<const int> path, const std::stop_token& stop) {
    const Model& model = machine.model();
    Terms terms;
    SymbolicRun run(terms, machine, machine.initial().variables);
    followPath(run, model, model.initial, withAllWaits(machine, path));
    std::vector<SymbolicRun::Requirement> needed = run.requirements();
    if (const auto never = std::ranges::find(needed, Term::False, &SymbolicRun::Requirement::condition);
        never != needed.end()) {
        return describeRequirement(model, *never) + ", which the steps before it rule out";
    }

    Satisfier satisfier(terms, Term::True, Reading::Covering, 200'000 + 10'000 * static_cast<unsigned>(path.size()),
                        stop);
    const auto narrow = [&](const std::vector<SymbolicRun::Requirement>& some) {
        std::vector<Term> conditions(some.size());
        std::ranges::transform(some, conditions.begin(), &SymbolicRun::Requirement::condition);
        if (satisfier.check(conditions) != Satisfier::Outcome::Impossible) {
            return false;
        }
        std::vector<std::size_t> places = satisfier.conflict();
        std::ranges::sort(places);
        std::vector<SymbolicRun::Requirement> core(places.size());
        std::ranges::transform(places, core.begin(), [&](std::size_t place) { return some[place]; });
        needed = std::move(core);
        return true;
    };
    if (!narrow(needed)) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < needed.size();) {
        std::vector fewer = needed;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        i += narrow(fewer) ? 0 : 1;
    }
    std::string reason;
    for (const SymbolicRun::Requirement& requirement : needed) {
        reason += (reason.empty() ? "" : "; ") + describeRequirement(model, requirement);
    }
    return reason + (needed.size() == 1 ? ", which no values allow" : "; no values allow all of that");
}

} // namespace pathfront
