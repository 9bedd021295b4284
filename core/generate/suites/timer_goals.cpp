#include "core/analysis/firing_conditions.h"
#include "core/generate/suites/criteria.h"
#include "core/model/building.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/duration.h"
#include "core/model/margin.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

// This gives a statechart the goals of time_goals.cpp. Each time-out must fire on time and not 1 ms early, after each
// transition that enters its state, and after each on an input that fires inside the state and leaves its clock
// running.

namespace pathfront::inline generate {
namespace {

class TimerGoals {
public:
    TimerGoals(const Machine& machine, InstrumentedModel& result)
        : machine_(machine), model_(machine.model()), written_(model_.written()), result_(result) {}

    void run() {
        const std::vector<int> atStart = statesEnteredAtStart(written_);
        for (const Timer& timer : model_.timers) {
            if (const auto [clock, isNew] = clocks_.try_emplace(timer.state); isNew) {
                clock->second = {&timer, formulas::addHidden(result_.model, "latest arrival")};
                if (std::ranges::binary_search(atStart, timer.state)) {
                    clock->second.occasions.emplace_back("from the start");
                    result_.model.variables.back().initial = {std::int64_t{1}};
                }
            }
        }
        for (int t = 0; t < std::ssize(written_.transitions); ++t) {
            noteArrivals(t);
        }
        for (int t = 0; t < std::ssize(written_.transitions); ++t) {
            if (written_.transitions[t].after > 0) {
                addGoals(t);
            }
        }
    }

private:
    struct Clock {
        const Timer* timer = nullptr; ///< any of its state's
        Expr latest;                  ///< a ghost variable: 0, or a place in `occasions` from 1
        std::vector<std::string> occasions;
    };

    void noteArrivals(int index) {
        const Transition& transition = written_.transitions[index];
        const bool isOnInput = model_.transitions[machine_.asTried(index)].input != kNoInput;
        std::vector<int> arrivals = statesEnteredBy(written_, transition);
        for (int state = transition.stays ? transition.source : domainOf(written_, transition);
             isOnInput && state != kNoState; state = written_.states[state].parent) {
            arrivals.push_back(state);
        }
        std::vector<Statement> marks;
        for (const int state : statesExitedBy(written_, transition)) {
            if (clocks_.contains(state)) {
                marks.push_back(formulas::clearing(clocks_.at(state).latest));
            }
        }
        for (const int state : arrivals) {
            if (const auto found = clocks_.find(state); found != clocks_.end()) {
                auto& [timer, latest, occasions] = found->second;
                occasions.push_back("after " + printName(transition.name));
                const Statement mark = formulas::assigning(latest, formulas::intLiteral(std::ssize(occasions)));
                // With no time on the clock, it makes no difference whether that is started again.
                const std::int64_t least = std::max<std::int64_t>(2 * margin_, 1);
                const Expr hasRun = formulas::binary(Operator::LessEqual, formulas::variable(model_, timer->variable),
                                                     formulas::intLiteral(timer->deadline + 1 - least));
                marks.push_back(isOnInput && timer->transition < 0 && timer->deadline >= least + distance_
                                    ? formulas::onlyIf(hasRun, {mark}, {formulas::clearing(latest)})
                                    : mark);
            }
        }
        std::vector<Statement>& action = result_.model.transitions[index].action;
        action.insert(action.begin(), marks.begin(), marks.end());
    }

    void addGoals(int timeout) {
        const Transition& transition = model_.transitions[timeout];
        const Transition& written = transition.written();
        const Timer& timer = *std::ranges::find_if(model_.timers, [&](const Timer& each) {
            return each.state == written.source && each.deadline == written.after;
        });
        const auto equals = [](const Expr& counter, std::int64_t value) {
            return formulas::binary(Operator::Equal, counter, formulas::intLiteral(value));
        };
        const Expr waitLeft = formulas::variable(model_, model_.waitLeft.value());
        // The state for events is entered with nothing in hand just when a wait has ended.

        std::vector<Expr> early{equals(formulas::variable(model_, timer.variable), distance_ + 1),
                                equals(eventInHandOf(transition), 0)};
        if (const Expr* guard = ownGuard(model_, transition)) {
            early.push_back(*guard);
        }
        // A watch is tried only when its first equality holds, so the rarest comes first.
        const Expr onTime =
            formulas::binary(Operator::And, equals(waitLeft, margin_ + 1), firingCondition(machine_, timeout));
        const Clock& clock = clocks_.at(written.source);
        for (int i = 0; i < std::ssize(clock.occasions); ++i) {
            const auto add = [&](const std::string& words, CoverGoal::Moment moment, const Expr& condition) {
                result_.add({.name = fmt::format("{} {} {}", printName(transition.name), words, clock.occasions[i]),
                             .element = transition.id,
                             .reachTargets = {result_.watch(
                                 transition, formulas::binary(Operator::And, condition, equals(clock.latest, i + 1)))},
                             .ifInfeasible = fmt::format("{} never falls due straight {}", printName(transition.name),
                                                         clock.occasions[i]),
                             .moment = moment});
            };
            if (!written.isWithin && (written.delay || written.after > distance_)) {
                add("not " + printDuration(distance_) + " early", CoverGoal::Moment::BeforeDeadline,
                    formulas::allOf(early));
            }
            add(margin_ > 0 ? "not " + printDuration(margin_) + " late" : "on time", CoverGoal::Moment::OnDeadline,
                onTime);
        }
    }

    const Machine& machine_;
    const Model& model_;
    const Model& written_;
    InstrumentedModel& result_;
    std::int64_t margin_ = marginOf(model_);
    std::int64_t distance_ = std::max<std::int64_t>(margin_, 1); ///< of the last moment before a deadline
    std::map<int, Clock> clocks_;                                ///< by state
};

} // namespace

void addTimerGoals(const Machine& machine, InstrumentedModel& result) {
    if (machine.model().waitLeft) {
        TimerGoals(machine, result).run();
    }
}

} // namespace pathfront::inline generate
