#include "core/paths/path_extender.h"

#include "core/explore/possibility.h"
#include "core/model/traversal.h"
#include "core/solve/solver.h"

namespace pathfront {

PathExtender::PathExtender(const std::shared_ptr<const MoveRules>& rules, std::stop_token stop)
    : machine_(rules->machine()), stop_(std::move(stop)), executor_(machine_), finder_(rules, stop_),
      fired_(machine_->model().transitions.size()) {}

std::optional<PathExtender::Witnessed> PathExtender::start() {
    ++evaluations_;
    if (!executor_.start()) {
        return std::nullopt;
    }
    Witnessed empty{.ahead = {executor_.fired().begin(), executor_.fired().end()},
                    .open = std::vector<bool>(machine_->model().variables.size())};
    executor_.save(empty.end);
    return empty;
}

bool PathExtender::isOpen(const Witnessed& witnessed, const Expr& expr) const {
    bool open = false;
    forEachNode(expr, [&](const Expr& node) { open = open || node.kind == Expr::Kind::Parameter; });
    forEachVariable(machine_->model(), expr, [&](int variable) { open = open || witnessed.open[variable]; });
    return open;
}

// `chosen` says that arguments decide whether the statements run at all.
void PathExtender::spreadOpenness(Witnessed& witnessed, const std::vector<Statement>& statements, bool chosen) const {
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
bool PathExtender::isRuledOut(const Witnessed& witnessed, int transition) {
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
    return !mayBe(next, true) || std::ranges::any_of(machine_->leaving(next.source), [&](int rival) {
        return rival < transition && transitions[rival].input == next.input && !mayBe(transitions[rival], false);
    });
}

PathExtender::Outcome PathExtender::extend(Witnessed& witnessed, int transition) {
    if (isRuledOut(witnessed, transition)) {
        return Outcome::Conflict;
    }
    const Transition& next = machine_->model().transitions[transition];
    bool extended = false;
    if (!witnessed.ahead.empty()) {
        extended = witnessed.ahead.front() == transition;
        witnessed.ahead.erase(witnessed.ahead.begin());
    } else {
        executor_.load(witnessed.end);
        if (const auto last = lastArguments_.find(transition); last != lastArguments_.end()) {
            extended = send(witnessed, transition, last->second);
            evaluations_ += extended ? 0 : 1;
        }
        if (!extended && next.input != kNoInput) {
            executor_.load(witnessed.end);
            const std::optional<Cells> found = finder_.find(executor_, {Aim::Kind::Transition, transition}, next.input);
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

bool PathExtender::send(Witnessed& witnessed, int transition, const Cells& arguments) {
    const int input = machine_->model().transitions[transition].input;
    if (!executor_.send(input, arguments) || executor_.fired().empty() || executor_.fired().front() != transition) {
        return false;
    }
    witnessed.stimuli.push_back({input, arguments});
    witnessed.ahead.assign(executor_.fired().begin() + 1, executor_.fired().end());
    executor_.save(witnessed.end);
    return true;
}

bool PathExtender::solve(Witnessed& witnessed, int transition) {
    ++evaluations_;
    auto stimuli = solvePath(machine_, std::nullopt, witnessed.path, {Aim::Kind::Transition, transition}, stop_);
    if (!stimuli) {
        return false;
    }
    executor_.start();
    std::vector<int> fired(executor_.fired().begin(), executor_.fired().end());
    for (const Stimulus& stimulus : *stimuli) {
        executor_.send(stimulus.input, stimulus.arguments);
        fired.insert(fired.end(), executor_.fired().begin(), executor_.fired().end());
    }
    const std::size_t place = witnessed.path.size();
    if (fired.size() <= place || fired[place] != transition) {
        return false;
    }
    witnessed.stimuli = std::move(*stimuli);
    witnessed.ahead.assign(fired.begin() + static_cast<std::ptrdiff_t>(place) + 1, fired.end());
    executor_.save(witnessed.end);
    return true;
}

} // namespace pathfront
