#include "core/analysis/solver/path_solver.h"

#include "core/analysis/budgets.h"
#include "core/analysis/solver/readable.h"
#include "core/engine/encoding.h"
#include "core/model/domain.h"

#include <algorithm>
#include <cmath>

namespace pathfront::inline analysis {
namespace {

constexpr unsigned kShareForNiceValues = 10; ///< they are optional, and can be far harder to find than others
constexpr int kAttempts = 4;

/// Finds values for the arguments that a run has received.
class RunSolver {
public:
    RunSolver(const MachineRef& machine, const Configuration& from)
        : machine_(machine), run_(terms_, *machine, from.variables) {}

    std::optional<std::vector<Stimulus>> solveFor(const RunMaker& make, const std::stop_token& stop) {
        const Term required = make(terms_, run_);
        const bool found = required != Term::False && findValues(required, stop) && missingPrintability() == Term::True;
        return found ? std::optional(stimuli()) : std::nullopt;
    }

protected:
    bool findValues(Term required, const std::stop_token& stop) {
        values_.clear();
        std::vector<Term> unknowns;
        for (const SymbolicRun::SymbolicInput& reception : run_.receptions()) {
            for (const SymbolicRun::Argument& argument : reception.arguments) {
                if (argument.naming) {
                    unknowns.push_back(*argument.naming);
                }
                unknowns.push_back(argument.unknown);
            }
        }
        if (required == Term::True) {
            return true;
        }
        const unsigned budget =
            budgets::kSolverOnPath + budgets::kSolverPerInputOfPath * static_cast<unsigned>(run_.receptions().size());
        Satisfier satisfier(terms_, required, Encoding::Idealised, budget, stop);
        if (satisfier.check() != Satisfier::Outcome::Satisfied) {
            return false;
        }
        satisfier.setBudget(budget / kShareForNiceValues);
        makeReadable(satisfier, terms_, unknowns);
        for (const Term unknown : unknowns) {
            if (const Value* value = satisfier.valueOf(unknown)) {
                values_[unknown] = *value;
            }
        }
        return !stop.stop_requested();
    }

    /// That the strings which came out unprintable are printable. Asking it of all from the start slows Z3 down badly.
    Term missingPrintability() {
        Term all = Term::True;
        for (const auto& [unknown, value] : values_) {
            const auto* text = value.as<std::string>();
            // Z3 gives a character outside ASCII as an escape.
            if (text != nullptr && (text->find("\\u{") != std::string::npos || std::ranges::any_of(*text, [](char c) {
                                        return c < kFirstPrintable || c > kLastPrintable;
                                    }))) {
                all = terms_.both(all, terms_.spelled(unknown, kFirstPrintable, kLastPrintable));
            }
        }
        return all;
    }

    Value valueOf(const SymbolicRun::Argument& argument) const {
        const auto& [type, domain] = argument.leaf;
        if (const auto named = argument.naming ? values_.find(*argument.naming) : values_.end();
            named != values_.end() && *named->second.as<std::int64_t>() > 0) {
            return {machine_->namedStrings()[*named->second.as<std::int64_t>() - 1]};
        }
        const auto found = values_.find(argument.unknown);
        if (found == values_.end()) {
            return plainestValue(*type, *domain);
        }
        const Value& value = found->second;
        if (!domain->choices.empty()) {
            return domain->choices[*value.as<std::int64_t>()];
        }
        if (type->kind == Type::Kind::Real) {
            const Range& range = terms_[argument.unknown].range;
            return {std::clamp(*value.as<double>(), realAt(range.low()), realAt(range.high()))};
        }
        return type->kind == Type::Kind::Enum ? Value{type->members[*value.as<std::int64_t>()]} : value;
    }

    std::vector<Stimulus> stimuli() const {
        std::vector<Stimulus> all;
        for (const auto& [input, arguments] : run_.receptions()) {
            StringHandles strings(machine_->program().literals);
            const StringEncoder handleOf = [&](const std::string& text) { return strings.handle(text); };
            Cells cells;
            for (const SymbolicRun::Argument& argument : arguments) {
                encode(valueOf(argument), *argument.leaf.type, handleOf, cells.cells);
            }
            cells.strings = strings.made();
            all.push_back({input, std::move(cells)});
        }
        return all;
    }

    const MachineRef& machine_;
    Terms terms_;
    SymbolicRun run_;
    std::map<Term, Value> values_;
};

/// Solves, replays, and if the executor disagrees rules that solution out and tries again.
class PathSolver : RunSolver {
public:
    PathSolver(const MachineRef& machine, const Configuration* from, std::span<const int> path,
               const SolverGoal& solverGoal)
        : RunSolver(machine, from != nullptr ? *from : machine->initial()), from_(from), path_(path),
          solverGoal_(solverGoal) {}

    std::optional<std::vector<Stimulus>> solve(const std::stop_token& stop) {
        const Model& model = machine_->model();
        if (followPath(run_, model, from_ != nullptr ? from_->state() : model.initial, path_) != solverGoal_.state) {
            return std::nullopt;
        }
        run_.approach(solverGoal_.state, solverGoal_.input, solverGoal_.timed);
        Term required = solverGoal_.attempt(run_);
        if (solverGoal_.endsStep) {
            endPath(run_, model.transitions[solverGoal_.transition].target);
            required = run_.condition();
        }
        for (int attempt = 0; attempt < kAttempts && required != Term::False && findValues(required, stop); ++attempt) {
            if (const Term printable = missingPrintability(); printable != Term::True) {
                required = terms_.both(required, printable);
                continue;
            }
            std::vector<Stimulus> found = stimuli();
            const SolverGoal::Replay replay = solverGoal_.replay(machine_, from_, found);
            if (succeeds(replay)) {
                return found;
            }
            if (nudgeReals()) {
                return stimuli();
            }
            required = terms_.both(required, terms_.negated(cause(replay)));
        }
        return std::nullopt;
    }

private:
    bool follows(const SolverGoal::Replay& replay) const {
        return std::ranges::mismatch(path_, replay.fired).in1 == path_.end();
    }

    bool succeeds(const SolverGoal::Replay& replay) const {
        return replay.achieved && follows(replay) && (!solverGoal_.endsStep || replay.fired.size() == path_.size() + 1);
    }

    /// An equation between reals is often met by a double next to the one nearest to its exact solution.
    bool nudgeReals() {
        constexpr int kMostNudged = 8;
        int nudged = 0;
        for (auto& [unknown, value] : values_) {
            if (value.as<double>() == nullptr || ++nudged > kMostNudged) {
                continue;
            }
            const Cell ordinal = ordinalOf(*value.as<double>());
            for (const Cell step : {1, -1, 2, -2}) {
                value = {realAt(ordinal + step)};
                if (succeeds(solverGoal_.replay(machine_, from_, stimuli()))) {
                    return true;
                }
            }
            value = {realAt(ordinal)};
        }
        return false;
    }

    /// A condition that the failed solution meets and no good one does.
    Term cause(const SolverGoal::Replay& replay) {
        const Term late = lateFault(replay);
        Term same = Term::True;
        for (const auto& [unknown, value] : values_) {
            const Type& type = *basicType(value.as<bool>() != nullptr          ? Type::Kind::Bool
                                          : value.as<double>() != nullptr      ? Type::Kind::Real
                                          : value.as<std::string>() != nullptr ? Type::Kind::String
                                                                               : Type::Kind::Int);
            const Term constant = SymbolicRun::termsOf(terms_, value, type).front();
            same = terms_.both(same, terms_.compare(Operator::Equal, unknown, constant));
        }
        return values_.empty() && late != Term::False ? late : terms_.either(late, same);
    }

    /// The rest of the goal's step is not part of the path. If a fault came there, the condition for it.
    Term lateFault(const SolverGoal::Replay& replay) {
        const std::size_t known = path_.size() + (solverGoal_.watch != nullptr ? 0 : 1);
        if (solverGoal_.fault || !replay.fault || replay.fault.kind == FaultKind::EndlessChain ||
            replay.fault.kind == FaultKind::EndlessWait || !follows(replay) || replay.fired.size() < known ||
            (solverGoal_.watch == nullptr && replay.fired[known - 1] != solverGoal_.transition)) {
            return Term::False;
        }
        const Model& model = machine_->model();
        SymbolicRun rest = run_;
        const std::size_t earlier = rest.hazards().size();
        for (const int transition : std::span(replay.fired).subspan(known)) {
            if (model.transitions[transition].fromRest) {
                rest.pause(model.transitions[transition].source);
            }
            rest.reach(transition);
            rest.fire(transition);
        }
        // The fault is that of the next transition, or of an invariant, which is attributed to the last one.
        Term inTransition = Term::False;
        if (replay.fault.transition >= 0 && model.transitions[replay.fault.transition].source == replay.state) {
            SymbolicRun next = rest;
            inTransition = SolverGoal(model, replay.fault).attempt(next);
        }
        rest.pause(replay.state);
        return terms_.either(inTransition, rest.faultsSince(earlier));
    }

    const Configuration* from_;
    std::span<const int> path_;
    const SolverGoal& solverGoal_;
};

} // namespace

std::optional<int> followPath(SymbolicRun& run, const Model& model, int state, std::span<const int> path) {
    for (const int index : path) {
        const Transition& transition = model.transitions[index];
        if (transition.source != state) {
            return std::nullopt;
        }
        run.approach(state, transition.input, transition.fromRest);
        run.fireBeforeRivals(index);
        state = transition.target;
    }
    return state;
}

void endPath(SymbolicRun& run, int state) {
    run.pause(state);
    run.rest(state);
}

std::optional<std::vector<Stimulus>> solvePath(const MachineRef& machine, const Configuration* from,
                                               std::span<const int> path, const SolverGoal& solverGoal,
                                               const std::stop_token& stop) {
    return PathSolver(machine, from, path, solverGoal).solve(stop);
}

bool mayHaveSolution(const Machine& machine, std::span<const int> path, const SolverGoal& solverGoal) {
    Terms terms;
    SymbolicRun run(terms, machine, machine.initial().variables);
    if (followPath(run, machine.model(), machine.model().initial, path) != solverGoal.state) {
        return false;
    }
    run.approach(solverGoal.state, solverGoal.input, solverGoal.timed);
    return solverGoal.attempt(run) != Term::False;
}

std::optional<Cells> solveArguments(const MachineRef& machine, const Configuration& from, ReachTarget reachTarget,
                                    const std::stop_token& stop) {
    if (stop.stop_requested()) {
        return std::nullopt;
    }
    const auto stimuli = solvePath(machine, &from, {}, {machine->model(), reachTarget}, stop);
    return stimuli && !stimuli->empty() ? std::optional(stimuli->front().arguments) : std::nullopt;
}

std::optional<std::vector<Stimulus>> solveExactPath(const MachineRef& machine, std::span<const int> path,
                                                    const std::stop_token& stop) {
    SolverGoal last(machine->model(), ReachTarget{ReachTarget::Kind::Transition, path.back()});
    last.endsStep = true;
    return solvePath(machine, nullptr, path.first(path.size() - 1), last, stop);
}

std::optional<std::vector<Stimulus>> solveRun(const MachineRef& machine, const RunMaker& make,
                                              const std::stop_token& stop) {
    return RunSolver(machine, machine->initial()).solveFor(make, stop);
}

std::optional<Stimulus> solveWriter(const MachineRef& machine, const Configuration& from, int writer,
                                    const SolverGoal& solverGoal, const std::stop_token& stop) {
    const auto make = [&](Terms& /*terms*/, SymbolicRun& run) {
        followPath(run, machine->model(), from.state(), std::array{writer});
        run.approach(solverGoal.state, solverGoal.input, solverGoal.timed);
        return solverGoal.attempt(run);
    };
    const std::optional<std::vector<Stimulus>> found = RunSolver(machine, from).solveFor(make, stop);
    return found && !found->empty() ? std::optional(found->front()) : std::nullopt;
}

} // namespace pathfront::inline analysis
