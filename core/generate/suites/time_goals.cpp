#include "core/analysis/firing_conditions.h"
#include "core/analysis/timing.h"
#include "core/generate/suites/criteria.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

// This makes the goals for time-outs, by a rule of our own. Each time-out must fire on time and not 1 ms early, after
// each transition that comes to its state or stays in it. That gives up to two goals for each pair of a time-out and
// such a transition, and InstrumentedModel::kMostGoals limits them.

namespace pathfront::inline generate {
namespace {

/// A ghost variable (a hidden one, added for the goals) holds which transition last came to the state or stayed in it.
/// A system may forget to start its timer on one of them, or start it again where it should run on.
class TimeGoals {
public:
    TimeGoals(const Machine& machine, InstrumentedModel& result)
        : machine_(machine), model_(machine.model()), result_(result),
          age_(formulas::variable(model_, model_.timeInState.value())),
          latest_(formulas::addHidden(result.model, "latest arrival")), arrivals_(model_.states.size()),
          timed_(model_.states.size()) {}

    void run() {
        const int declared = model_.declaredTransitions();
        for (const Transition& transition : model_.transitions) {
            timed_[transition.source] = timed_[transition.source] || transition.fromRest;
        }
        result_.model.variables[latest_.index].initial = {kAtStart};
        for (int t = 0; t < declared; ++t) {
            // A time-out that stays comes on the way to every later one, and would hide what came before it.
            if (const Transition& each = model_.transitions[t]; timed_[each.target] && !(each.stays && each.fromRest)) {
                noteArrival(t);
            }
        }
        for (int t = 0; t < declared; ++t) {
            if (model_.transitions[t].fromRest) {
                addGoals(t);
            }
        }
    }

private:
    static constexpr std::int64_t kTooSoon = 0;
    static constexpr std::int64_t kAtStart = 1;

    // With no time on the clock, it makes no difference whether that is started again.
    void noteArrival(int index) {
        Transition& transition = result_.model.transitions[index];
        std::vector<int>& arrivals = arrivals_[transition.target];
        arrivals.push_back(index);
        Expr mark = formulas::intLiteral(kAtStart + std::ssize(arrivals));
        if (transition.input != kNoInput && timed_[transition.source] &&
            deadlinesOf(machine_, transition.source)[0] > 1) {
            mark = formulas::compound(Expr::Kind::Conditional, mark.type,
                                      {formulas::binary(Operator::Greater, age_, formulas::intLiteral(0)), mark,
                                       formulas::intLiteral(kTooSoon)});
        }
        transition.action.insert(transition.action.begin(), formulas::assigning(latest_, std::move(mark)));
    }

    void addGoals(int timeout) {
        const Transition& transition = model_.transitions[timeout];
        if (transition.source == model_.initial) {
            addGoals(timeout, kAtStart, "from the start");
        }
        std::int64_t mark = kAtStart;
        for (const int index : arrivals_[transition.source]) {
            addGoals(timeout, ++mark, "after " + printName(model_.transitions[index].name));
        }
    }

    void addGoals(int timeout, std::int64_t mark, const std::string& occasion) {
        const Transition& transition = model_.transitions[timeout];
        const Expr& guard = transition.guard.value();
        const auto add = [&](const char* words, CoverGoal::Moment moment, std::int64_t age, std::vector<Expr> rest) {
            rest.insert(rest.begin(), {formulas::binary(Operator::Equal, latest_, formulas::intLiteral(mark)),
                                       formulas::binary(Operator::Equal, age_, formulas::intLiteral(age))});
            result_.add(
                {.name = fmt::format("{} {} {}", printName(transition.name), words, occasion),
                 .element = transition.id,
                 .reachTargets = {result_.watch(transition, formulas::allOf(rest))},
                 .ifInfeasible = fmt::format("{} never falls due straight {}", printName(transition.name), occasion),
                 .moment = moment});
        };
        // In a long wait the clock runs ahead, so it tells the time only once all that comes earlier has fired.
        std::vector<Expr> fires = conditionsToBeTried(machine_, timeout);
        if (transition.written().after > 1) {
            std::vector<Expr> waits = fires;
            if (&dueCondition(model_, timeout) != &guard) {
                waits.push_back(guard.operands[1]);
            }
            add("not 1ms early", CoverGoal::Moment::BeforeDeadline, transition.written().after - 1, std::move(waits));
        }
        fires.push_back(guard);
        add("on time", CoverGoal::Moment::OnDeadline, transition.written().after, std::move(fires));
    }

    const Machine& machine_;
    const Model& model_;
    InstrumentedModel& result_;
    Expr age_;
    Expr latest_;
    std::vector<std::vector<int>> arrivals_; ///< by state
    std::vector<bool> timed_;                ///< by state
};

} // namespace

void addTimeGoals(const Machine& machine, InstrumentedModel& result) {
    if (machine.model().timeInState) {
        TimeGoals(machine, result).run();
    }
}

} // namespace pathfront::inline generate
