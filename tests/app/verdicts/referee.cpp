#include "tests/app/verdicts/referee.h"

#include "core/engine/stimuli.h"
#include "core/generate/suites/criteria.h"
#include "tests/support/machines.h"

#include <QRegularExpression>
#include <fmt/ranges.h>

namespace pathfront::testing {
namespace {

std::string outermostStatesOf(const Model& model) {
    std::vector<std::string> names;
    for (const State& state : model.written().states) {
        if (state.parent == kNoState && state.kind != State::Kind::Choice) {
            names.push_back(state.name);
        }
    }
    return fmt::to_string(fmt::join(names, ", "));
}

/// How many parts of a sequence have happened, once some transitions have fired.
std::size_t partsAfter(const Model& model, const OwnGoal& goal, std::size_t done, const std::vector<int>& fired) {
    for (const int t : fired) {
        for (const bool isState : {false, true}) {
            const int event = !isState ? t : model.transitions[t].stays ? kNoState : model.transitions[t].target;
            const bool isNext = done < goal.sequence.size() && goal.sequence[done].isState == isState &&
                                std::ranges::count(goal.sequence[done].indices, event) > 0;
            done += isNext ? 1 : 0;
        }
    }
    return done;
}

bool canHappenInOrder(const Model& model, const OwnGoal& goal, const Exploration& all) {
    const bool startsIt = goal.sequence.front().isState && goal.sequence.front().indices.front() == model.initial;
    std::set<std::pair<int, std::size_t>> seen{{0, partsAfter(model, goal, startsIt ? 1 : 0, all.firedAtStart)}};
    for (std::vector pending(seen.begin(), seen.end()); !pending.empty() && !all.configurations.empty();) {
        const auto [at, done] = pending.back();
        pending.pop_back();
        if (done == goal.sequence.size()) {
            return true;
        }
        for (const Exploration::Edge& edge : all.edges[at]) {
            if (const std::pair next(edge.to, partsAfter(model, goal, done, edge.fired)); seen.insert(next).second) {
                pending.push_back(next);
            }
        }
    }
    return false;
}

} // namespace

Referee::Referee(const std::string& text, const std::string& small) {
    const std::string states = outermostStatesOf(machineOf(text)->model());
    const QRegularExpression goal(R"(^goal (\w+):([^@\n]*).*$)", QRegularExpression::MultilineOption);
    const QRegularExpression sequence("^goal .* then .*$", QRegularExpression::MultilineOption);
    const QRegularExpression precondition(R"(^input (\w+)(.*) requires (.*)$)", QRegularExpression::MultilineOption);
    withGoalsAsGuards_ = QString::fromStdString(small)
                             .remove(sequence)
                             .replace(goal, QString::fromStdString("input \\1\n\\1: " + states + " on \\1 [\\2]"))
                             .toStdString();
    isUnspecified_ = text.find("otherwise unspecified") != std::string::npos;
    unrestricted_ = machineOf(
        QString::fromStdString(text)
            .remove(goal)
            .remove("otherwise unspecified")
            .replace(precondition,
                     QString::fromStdString("input \\1\\2\ninput may_\\1\\2\nmay_\\1: " + states + " on may_\\1 [\\3]"))
            .toStdString());
}

bool Referee::allows(const Trace& trace) const {
    Executor executor(unrestricted_);
    const auto fires = [this](Executor& on, const std::string& input, const Step& step) {
        const Stimulus stimulus = makeStimulus(*unrestricted_, input, step.arguments);
        return on.send(stimulus.input, stimulus.arguments) && !on.fired().empty();
    };
    executor.start();
    return std::ranges::all_of(trace.steps, [&](const Step& step) {
        Executor probe = executor;
        const std::string question = "may_" + step.input;
        return (!indexOf(unrestricted_->model().inputs, question) || fires(probe, question, step)) &&
               (fires(executor, step.input, step) || !isUnspecified_ || step.input == "wait");
    });
}

std::optional<bool> Referee::canMeet(const Model& model, const OwnGoal& goal, const Exploration& all) const {
    if (!goal.condition) {
        // An exploration does not say which of a statechart's states a step enters.
        const bool isKnown = !model.isChart() || std::ranges::none_of(goal.sequence, &OwnGoal::Part::isState);
        return isKnown ? std::optional(canHappenInOrder(model.written(), goal, all)) : std::nullopt;
    }
    const MachineRef machine = machineOf(withGoalsAsGuards_);
    const Exploration asked = explore(GoalSet(machine, instrumentTransitions(machine->model())));
    const auto asks = [&](int t) { return machine->model().transitions[t].declaredName() == goal.name; };
    return asked.complete ? std::optional(std::ranges::any_of(asked.begun, asks)) : std::nullopt;
}

} // namespace pathfront::testing
