#include "core/model/lowering.h"

#include "core/model/allowed_inputs.h"
#include "core/model/building.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/choices.h"

#include <algorithm>
#include <map>
#include <utility>

namespace pathfront::inline model {
namespace {

void lowerElse(Model& model) {
    const auto trigger = [](const Transition& t) { return std::tuple(t.source, t.input, t.after, t.whenDone); };
    std::map<std::tuple<int, int, std::int64_t, bool>, std::vector<Expr>> refusals;
    for (const Transition& transition : model.transitions) {
        if (transition.otherwise) {
            refusals.try_emplace(trigger(transition));
        }
    }
    for (const Transition& transition : model.transitions) {
        if (const auto found = refusals.find(trigger(transition)); found != refusals.end() && !transition.otherwise) {
            found->second.push_back(transition.guard ? formulas::hasTruthValue(false, *transition.guard)
                                                     : formulas::truth(false));
        }
    }
    for (Transition& transition : model.transitions) {
        if (transition.otherwise && !refusals[trigger(transition)].empty()) {
            const Expr refused = formulas::allOf(refusals[trigger(transition)]);
            transition.guard = transition.guard ? formulas::binary(Operator::And, *transition.guard, refused) : refused;
            model.numberConditions(*transition.guard);
        }
    }
}

void addPassingOfTime(Model& model, int state, std::vector<Statement> action) {
    Transition passing{
        {.name = "time passes in " + model.states[state].name, .hidden = true}, state, state, model.wait.value()};
    passing.stays = true;
    passing.action = std::move(action);
    model.transitions.push_back(std::move(passing));
}

/// In a flat model without time-outs, a wait does nothing but add to `now`.
void lowerNow(Model& model) {
    const Expr now = formulas::variable(model, model.now.value());
    const Expr later = formulas::binary(Operator::Add, now, {.kind = Expr::Kind::Parameter, .type = now.type});
    for (int state = 0; state < std::ssize(model.states); ++state) {
        addPassingOfTime(model, state, {formulas::assigning(now, later)});
    }
}

/// A wait moves `age`, the time in the state, to where the wait will end, and leaves `passed` where it began. Each
/// deadline between the two then fires as an inputless transition, and hands what is left of the wait to the next
/// state.
class ClockLowering {
public:
    explicit ClockLowering(Model& model)
        : model_(model),
          age_(formulas::variable(model, model.timeInState.emplace(formulas::addHidden(model, "time in state").index))),
          passed_(formulas::addHidden(model, "time before the wait")), latest_(model.states.size()) {}

    void run() {
        findClockedStates();
        for (Transition& transition : model_.transitions) {
            if (transition.after > 0) {
                guardDeadline(transition);
            }
            keepTime(transition);
        }
        for (int state = 0; state < std::ssize(latest_); ++state) {
            if (latest_[state] > 0) {
                addPassingOfTime(model_, state, passingTimeIn(state));
            }
        }
    }

private:
    // A state without deadlines still needs the clock if inputless transitions lead from it to one that has some.
    void findClockedStates() {
        std::vector<std::vector<int>> before(model_.states.size());
        std::vector<int> pending;
        for (const Transition& transition : model_.transitions) {
            latest_[transition.source] = std::max(latest_[transition.source], transition.after);
            if (transition.after > 0) {
                pending.push_back(transition.source);
            } else if (transition.input == kNoInput) {
                before[transition.target].push_back(transition.source);
            }
        }
        clocked_.resize(model_.states.size());
        while (!pending.empty()) {
            const int state = pending.back();
            pending.pop_back();
            if (!clocked_[state]) {
                clocked_[state] = true;
                pending.insert(pending.end(), before[state].begin(), before[state].end());
            }
        }
    }

    void guardDeadline(Transition& transition) {
        const Expr deadline = formulas::intLiteral(transition.after);
        Expr due = formulas::binary(Operator::And, formulas::binary(Operator::GreaterEqual, age_, deadline),
                                    formulas::binary(Operator::Less, passed_, deadline));
        model_.numberConditions(due);
        transition.guard = transition.guard ? formulas::binary(Operator::And, due, *transition.guard) : due;
    }

    void keepTime(Transition& transition) const {
        if (!clocked_[transition.source] && !clocked_[transition.target]) {
            return;
        }
        const bool inputless = transition.input == kNoInput;
        const Expr now = transition.after > 0 ? formulas::intLiteral(transition.after) : inputless ? passed_ : age_;
        if (!transition.stays) {
            const bool carries = inputless && clocked_[transition.target];
            transition.action.push_back(formulas::assigning(
                age_, carries ? formulas::binary(Operator::Subtract, age_, now) : formulas::intLiteral(0)));
            transition.action.push_back(formulas::assigning(passed_, formulas::intLiteral(0)));
        } else if (!inputless || transition.after > 0) {
            transition.action.push_back(formulas::assigning(passed_, now));
        }
    }

    // Time past a state's last deadline is forgotten, which keeps the clock bounded.
    std::vector<Statement> passingTimeIn(int state) const {
        const Expr waited{.kind = Expr::Kind::Parameter, .type = age_.type};
        return {formulas::assigning(passed_, formulas::compound(Expr::Kind::Min, age_.type,
                                                                {age_, formulas::intLiteral(latest_[state])})),
                formulas::assigning(age_, formulas::binary(Operator::Add, passed_, waited))};
    }

    Model& model_;
    Expr age_;
    Expr passed_;
    std::vector<std::int64_t> latest_; ///< each state's last deadline, or 0
    std::vector<bool> clocked_;
};

} // namespace

Model lower(Model written) {
    if (!written.wait && !written.isChart() && written.choices.empty() &&
        std::ranges::none_of(written.transitions, &Transition::otherwise) &&
        std::ranges::none_of(written.inputs, [](const Signal& input) { return input.precondition.has_value(); })) {
        return written;
    }
    Model model = written;
    lowerElse(model);
    lowerPreconditions(model);
    if (written.isChart()) {
        model = lowerChart(model);
    } else if (written.now) {
        lowerNow(model);
    } else if (written.wait) {
        ClockLowering(model).run();
    }
    lowerChoices(written, model);
    model.beforeLowering = std::make_shared<Model>(std::move(written));
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        Transition& transition = model.transitions[t];
        if (transition.hidden && !transition.isStandIn && t >= model.declaredTransitions()) {
            continue;
        }
        transition.beforeLowering = {model.beforeLowering,
                                     &model.written().transitions[transition.isStandIn ? transition.standsFor : t]};
        transition.fromRest = std::exchange(transition.after, 0) > 0;
        transition.otherwise = false;
    }
    return model;
}

} // namespace pathfront::inline model
