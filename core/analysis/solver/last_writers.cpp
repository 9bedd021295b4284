#include "core/analysis/solver/last_writers.h"

#include "core/analysis/budgets.h"
#include "core/analysis/effects.h"
#include "core/analysis/solver/induction.h"
#include "core/analysis/solver/reasons.h"
#include "core/analysis/solver/satisfier.h"

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

struct LastWriters {
    std::vector<int> transitions;
    bool start = false; ///< none of them need have fired
};

std::optional<LastWriters> lastWritersOf(const Model& model, const ValueRanges& ranges, int state,
                                         const std::vector<int>& variables) {
    std::vector<std::vector<int>> arrivals(model.states.size());
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        if (ranges.mayFire(t)) {
            arrivals[model.transitions[t].target].push_back(t);
        }
    }
    LastWriters found;
    for (std::vector open{state}; !open.empty();) {
        const int here = open.back();
        open.pop_back();
        found.start = found.start || here == model.initial;
        for (const int t : std::exchange(arrivals[here], {})) {
            const std::vector<int> writes = effectsOf(model, model.transitions[t]).writes;
            if (std::ranges::find_first_of(writes, variables) == writes.end()) {
                open.push_back(model.transitions[t].source);
            } else if (found.transitions.push_back(t); std::ssize(found.transitions) > budgets::kLastWriters) {
                return std::nullopt;
            }
        }
    }
    return found;
}

} // namespace

std::optional<std::string> refuteByLastWriters(const Machine& machine, const ValueRanges& ranges,
                                               const SolverGoal& solverGoal, const std::stop_token& stop) {
    const Model& model = machine.model();
    const std::optional<Expr> guard =
        solverGoal.watch != nullptr ? solverGoal.watch->condition : model.transitions[solverGoal.transition].guard;
    if (!guard) {
        return std::nullopt;
    }
    std::vector<int> variables = variablesReadBy(model, *guard);
    // Which tokens can be sent depends on how many have been issued.
    if (model.tokensIssued && solverGoal.input != kNoInput && !machine.tokenArguments(solverGoal.input).empty()) {
        variables.push_back(*model.tokensIssued);
    }
    const auto writers = variables.empty() ? std::nullopt : lastWritersOf(model, ranges, solverGoal.state, variables);
    if (!writers) {
        return std::nullopt;
    }
    const auto leavesItFalse = [&](Terms& terms, SymbolicRun run) {
        if (solverGoal.input != kNoInput) {
            run.receive(solverGoal.input);
        }
        run.requireCondition(*guard, solverGoal.input);
        return isImpossible(terms, run.condition(), budgets::kSolverOnOneStep, stop);
    };
    if (Terms terms; writers->start && !leavesItFalse(terms, {terms, machine, machine.initial().variables})) {
        return std::nullopt;
    }
    for (const int writer : writers->transitions) {
        const Transition& transition = model.transitions[writer];
        Terms terms;
        SymbolicRun run = runFrom(terms, machine, ranges, transition.source);
        if (transition.input != kNoInput) {
            run.receive(transition.input);
        }
        run.fire(writer);
        if (!leavesItFalse(terms, std::move(run))) {
            return std::nullopt;
        }
    }
    return inductiveReason(model, solverGoal, "");
}

} // namespace pathfront::inline analysis
