#include "core/generate/paths/path_extender.h"

#include "core/analysis/firing_conditions.h"
#include "core/analysis/solver/path_solver.h"
#include "core/analysis/timing.h"
#include "core/explore/possibility.h"
#include "core/model/traversal.h"

namespace pathfront::inline generate {

PathExtender::PathExtender(const std::shared_ptr<const MoveRules>& rules, std::stop_token stop)
    : machine_(rules->machine()), stop_(std::move(stop)), executor_(machine_), finder_(rules, stop_),
      fired_(machine_->model().transitions.size()) {}

std::optional<PathExtender::PathWithInputs> PathExtender::start() {
    ++evaluations_;
    if (!executor_.start()) {
        return std::nullopt;
    }
    PathWithInputs empty{.ahead = {executor_.fired().begin(), executor_.fired().end()},
                         .open = std::vector<bool>(machine_->model().variables.size())};
    executor_.save(empty.end);
    return empty;
}

bool PathExtender::isOpen(const PathWithInputs& witnessed, const Expr& expr) const {
    bool open = false;
    forEachNode(expr, [&](const Expr& node) { open = open || node.kind == Expr::Kind::Parameter; });
    forEachVariable(machine_->model(), expr, [&](int variable) {
        open = open || witnessed.open[variable] || keepsTime(machine_->model(), variable);
    });
    return open;
}

// `chosen` says that arguments decide whether the statements run at all.
void PathExtender::spreadOpenness(PathWithInputs& witnessed, const std::vector<Statement>& statements,
                                  bool chosen) const {
    for (const Statement& statement : statements) {
        if (statement.kind == Statement::Kind::Assign) {
            const Expr& place = statement.operands[0];
            witnessed.open[place.root().index] = chosen || isOpen(witnessed, statement.operands[1]) ||
                                                 (place.kind != Expr::Kind::Variable && isOpen(witnessed, place));
        } else if (statement.kind == Statement::Kind::If) {
            // Which branch ran is not known here, so neither may close a variable.
            spreadOpenness(witnessed, statement.then, true);
            spreadOpenness(witnessed, statement.otherwise, true);
        }
    }
}

// By its own guard, or by that of a transition which takes precedence, whatever the arguments so far.
bool PathExtender::isRuledOut(const PathWithInputs& witnessed, int transition) {
    const std::vector<Transition>& transitions = machine_->model().transitions;
    const Transition& next = transitions[transition];
    const auto open = [&](const Expr& condition) { return isOpen(witnessed, condition); };
    if (!witnessed.ahead.empty()) {
        const int due = witnessed.ahead.front();
        const bool nextComesFirst = next.input == kNoInput && transition < due;
        const std::optional<Expr>& decisive = nextComesFirst ? next.guard : transitions[due].guard;
        return transition != due && !(decisive && open(*decisive));
    }
    executor_.load(witnessed.end);
    const auto mayBe = [&](const Transition& t, bool wanted) {
        return t.guard ? mayComeOut(executor_, *t.guard, wanted, open) : wanted;
    };
    return !mayBe(next, true) || std::ranges::any_of(transitionsTriedBefore(*machine_, transition),
                                                     [&](int rival) { return !mayBe(transitions[rival], false); });
}

PathExtender::Outcome PathExtender::extend(PathWithInputs& witnessed, int transition) {
    if (isRuledOut(witnessed, transition)) {
        return Outcome::Conflict;
    }
    const Transition& next = machine_->model().transitions[transition];
    bool extended = false;
    if (!witnessed.ahead.empty()) {
        extended = witnessed.ahead.front() == transition;
        witnessed.ahead.erase(witnessed.ahead.begin());
    } else if (next.fromRest) {
        ++evaluations_;
        executor_.load(witnessed.end);
        extended = send(witnessed, transition, waitFor(witnessed.end.variables, transition));
    } else {
        executor_.load(witnessed.end);
        if (const auto last = lastArguments_.find(transition); last != lastArguments_.end()) {
            extended = send(witnessed, transition, last->second);
            evaluations_ += extended ? 0 : 1;
        }
        if (!extended && next.input != kNoInput) {
            executor_.load(witnessed.end);
            const std::optional<Cells> found =
                finder_.find(executor_, {ReachTarget::Kind::Transition, transition}, next.input);
            extended = found && send(witnessed, transition, lastArguments_[transition] = *found);
        }
    }
    if (!extended && !solve(witnessed, transition)) {
        return Outcome::NotFound;
    }
    fired_[transition] = true;
    witnessed.path.push_back(transition);
    spreadOpenness(witnessed, next.action, false);
    return Outcome::Extended;
}

PathExtender::Outcome PathExtender::end(PathWithInputs& witnessed) {
    if (witnessed.ahead.empty()) {
        return Outcome::Extended;
    }
    const std::optional<Expr>& guard = machine_->model().transitions[witnessed.ahead.front()].guard;
    if (witnessed.path.empty() || !guard || !isOpen(witnessed, *guard)) {
        return Outcome::Conflict;
    }
    ++evaluations_;
    const bool found =
        adopt(witnessed, witnessed.path, solveExactPath(machine_, withAllWaits(*machine_, witnessed.path), stop_));
    return found && witnessed.ahead.empty() ? Outcome::Extended : Outcome::NotFound;
}

Cells PathExtender::waitFor(const Cells& variables, int timeout) const {
    const Model& model = machine_->model();
    return {{std::max<Cell>(model.transitions[timeout].written().after - timeInState(model, variables), 0)}};
}

std::vector<int> PathExtender::declaredFired() const {
    std::vector<int> fired;
    std::ranges::copy_if(executor_.fired(), std::back_inserter(fired),
                         [&](int t) { return !machine_->model().transitions[t].hidden; });
    return fired;
}

bool PathExtender::send(PathWithInputs& witnessed, int transition, const Cells& arguments) {
    const Transition& next = machine_->model().transitions[transition];
    const int input = next.fromRest ? machine_->model().wait.value() : next.input;
    if (!executor_.send(input, arguments)) {
        return false;
    }
    const std::vector<int> fired = declaredFired();
    if (fired.empty() || fired.front() != transition) {
        return false;
    }
    witnessed.stimuli.push_back({input, arguments});
    witnessed.ahead.assign(fired.begin() + 1, fired.end());
    executor_.save(witnessed.end);
    return true;
}

bool PathExtender::solve(PathWithInputs& witnessed, int transition) {
    ++evaluations_;
    TransitionPath whole = witnessed.path;
    whole.push_back(transition);
    TransitionPath lead = withAllWaits(*machine_, whole);
    lead.pop_back();
    const SolverGoal goal(machine_->model(), ReachTarget{ReachTarget::Kind::Transition, transition});
    return adopt(witnessed, whole, solvePath(machine_, nullptr, lead, goal, stop_));
}

bool PathExtender::adopt(PathWithInputs& witnessed, const TransitionPath& whole,
                         std::optional<std::vector<Stimulus>> stimuli) {
    const Model& model = machine_->model();
    if (!stimuli) {
        return false;
    }
    std::erase_if(*stimuli, [&](const Stimulus& s) { return s.input == model.wait && s.arguments.cells[0] == 0; });
    executor_.start();
    std::vector<int> fired = declaredFired();
    for (Stimulus& stimulus : *stimuli) {
        // A last wait that ran on past its deadline would fire more than the path has.
        if (&stimulus == &stimuli->back() && stimulus.input == model.wait && fired.size() < whole.size()) {
            executor_.save(witnessed.end);
            stimulus.arguments = waitFor(witnessed.end.variables, whole[fired.size()]);
        }
        if (!executor_.send(stimulus.input, stimulus.arguments)) {
            return false;
        }
        std::ranges::copy(declaredFired(), std::back_inserter(fired));
    }
    if (std::ranges::mismatch(whole, fired).in1 != whole.end()) {
        return false;
    }
    witnessed.stimuli = std::move(*stimuli);
    witnessed.ahead.assign(fired.begin() + std::ssize(whole), fired.end());
    executor_.save(witnessed.end);
    return true;
}

} // namespace pathfront::inline generate
