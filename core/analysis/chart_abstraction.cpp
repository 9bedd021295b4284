#include "core/analysis/chart_abstraction.h"

#include "core/analysis/effects.h"
#include "core/analysis/graph.h"
#include "core/model/allowed_inputs.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/lowering.h"
#include "core/model/margin.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace pathfront::inline analysis {

namespace {

/// Makes `wait(k)` fire timer k if that is due, and `wait(-1)` run `passing`.
Model withChosenTimeOuts(Model model, const std::vector<Expr>& isDue, std::vector<Statement> passing) {
    using formulas::assigning, formulas::binary, formulas::intLiteral, formulas::onlyIf;
    const int wait = std::exchange(model.wait, std::nullopt).value();
    model.inputs[wait].parameters.front().domain = {Value{std::int64_t{-1}}, Value{std::ssize(model.timers) - 1}};
    const auto isChosen = [](int k) {
        return binary(Operator::Equal, {.kind = Expr::Kind::Parameter, .type = basicType(Type::Kind::Int)},
                      intLiteral(k));
    };
    // With the wait at 1, whichever timer is at 1 fires, and no time is left to pass.
    std::vector action{assigning(formulas::variable(model, model.waitLeft.value()), intLiteral(1)),
                       onlyIf(isChosen(-1), std::move(passing))};
    for (int k = 0; k < std::ssize(model.timers); ++k) {
        action.push_back(onlyIf(binary(Operator::And, isChosen(k), isDue[k]),
                                {assigning(formulas::variable(model, model.timers[k].variable), intLiteral(1))}));
    }
    // What follows the start of the wait stores the system's choices.
    std::vector<Statement>& waiting = std::ranges::find(model.transitions, wait, &Transition::input)->action;
    waiting.insert(waiting.erase(waiting.begin()), action.begin(), action.end());
    model.timers.clear();
    model.waitLeft.reset();
    return model;
}

Expr counterIs(const Model& model, const Timer& timer, Operator op, std::int64_t value) {
    return formulas::binary(op, formulas::variable(model, timer.variable), formulas::intLiteral(value));
}

} // namespace

Model withoutDurations(Model model) {
    std::vector<Expr> isDue;
    for (const Timer& timer : model.timers) {
        std::vector isNext{counterIs(model, timer, Operator::Greater, 0)};
        for (const Timer& other : model.timers) {
            if (other.state == timer.state && other.deadline < timer.deadline && other.transition < 0 &&
                timer.transition < 0) {
                isNext.push_back(counterIs(model, other, Operator::Equal, 0));
            }
        }
        isDue.push_back(formulas::allOf(isNext));
    }
    return withChosenTimeOuts(std::move(model), isDue, {});
}

std::optional<Model> withTimeInTicks(Model model) {
    constexpr std::int64_t kDue = 2; ///< the count that waits to be chosen
    std::int64_t tick = 0;
    std::ranges::for_each(model.timers, [&](const Timer& timer) { tick = std::gcd(tick, timer.deadline); });
    const auto isIrregular = [](const Timer& timer) { return timer.transition >= 0; };
    if (tick < kDue || marginOf(model) > 0 || std::ranges::any_of(model.timers, isIrregular)) {
        return std::nullopt;
    }
    std::vector<Expr> isDue;
    std::vector<Statement> counts;
    for (const Timer& timer : model.timers) {
        const Expr counter = formulas::variable(model, timer.variable);
        const Expr next = formulas::compound(
            Expr::Kind::Max, counter.type,
            {formulas::binary(Operator::Subtract, counter, formulas::intLiteral(tick)), formulas::intLiteral(kDue)});
        isDue.push_back(counterIs(model, timer, Operator::Equal, kDue));
        counts.push_back(
            formulas::onlyIf(counterIs(model, timer, Operator::Greater, 0), {formulas::assigning(counter, next)}));
    }
    std::vector passing{formulas::onlyIf(formulas::hasTruthValue(false, formulas::anyOf(isDue)), std::move(counts))};
    return withChosenTimeOuts(std::move(model), isDue, std::move(passing));
}

ChartSlicer::ChartSlicer(const Model& chart)
    : chart_(chart), parts_(static_cast<int>(chart.transitions.size() + chart.states.size())),
      needs_(nodeOfEvent(static_cast<int>(chart.inputs.size()))) {
    Model holders = chart;
    lowerPreconditions(holders);
    for (const State& state : chart.states) {
        std::vector<Statement>& action = holders.transitions.emplace_back().action = state.entry;
        formulas::append(action, state.exit);
        needs_[holders.transitions.size() - 1].push_back(nodeOfVariable(state.place));
    }
    const std::vector<Reads> reads = readsOf(holders);
    for (int node = 0; node < parts_; ++node) {
        addLinksOfAction(node, holders.transitions[node], reads[node]);
    }
    std::map<int, std::vector<int>> byTrigger;
    for (int t = 0; t < std::ssize(chart.transitions); ++t) {
        addLinksOfTransition(t);
        const Transition& own = chart.transitions[t];
        if (own.after > 0 || own.whenDone) {
            continue;
        }
        for (const int earlier : byTrigger[own.input]) {
            const Transition& other = chart.transitions[earlier];
            if (chart.states[other.source].place != chart.states[own.source].place &&
                (isWithin(chart, other.source, own.source) || haveNestedDomains(chart, other, own))) {
                needs_[t].push_back(earlier);
            }
        }
        byTrigger[own.input].push_back(t);
    }
}

// A region is kept with all its transitions, and with those from elsewhere that exit or enter it.
void ChartSlicer::addLinksOfTransition(int index) {
    const Transition& transition = chart_.transitions[index];
    const State& source = chart_.states[transition.source];
    for (int state = transition.source; state < (transition.whenDone ? source.end : transition.source + 1); ++state) {
        needs_[index].push_back(nodeOfVariable(chart_.states[state].place));
    }
    if (transition.input != kNoInput) {
        needs_[index].push_back(nodeOfEvent(transition.input));
    }
    for (const std::vector<int>& states :
         {std::vector{transition.source}, statesExitedBy(chart_, transition), statesEnteredBy(chart_, transition)}) {
        for (const int state : states) {
            if (std::vector<int>& changers = needs_[nodeOfVariable(chart_.states[state].place)];
                changers.empty() || changers.back() != index) {
                changers.push_back(index);
            }
        }
    }
}

void ChartSlicer::addLinksOfAction(int node, const Transition& holder, const Reads& reads) {
    const auto need = [&](int variable) { needs_[node].push_back(nodeOfVariable(variable)); };
    std::ranges::for_each(reads.deciding, need);
    for (const auto& [written, source] : reads.intoWrite) {
        needs_[nodeOfVariable(written)].push_back(nodeOfVariable(source));
    }
    if (holder.delay) {
        forEachVariable(chart_, *holder.delay, need);
    }
    for (const int variable : effectsOf(chart_, holder).writes) {
        needs_[nodeOfVariable(variable)].push_back(node);
    }
    forEachStatement(holder.action, [&](const Statement& statement) {
        if (statement.kind == Statement::Kind::Raise) {
            needs_[nodeOfEvent(statement.output)].push_back(node);
            std::ranges::for_each(statement.operands,
                                  [&](const Expr& argument) { forEachVariable(chart_, argument, need); });
        }
    });
}

std::vector<bool> ChartSlicer::keptFor(int transition) const {
    std::vector<bool> kept = reachable(needs_, {transition});
    kept.resize(parts_);
    return kept;
}

Model ChartSlicer::sliceOf(const std::vector<bool>& kept) const {
    Model slice = chart_;
    slice.invariants.clear();
    slice.transitions.clear();
    std::size_t node = 0;
    for (const Transition& transition : chart_.transitions) {
        slice.transitions.insert(slice.transitions.end(), kept[node++] ? 1 : 0, transition);
    }
    for (State& state : slice.states) {
        if (!kept[node++]) {
            state.entry = state.exit = {};
        }
        // The ways out of a choice may be gone.
        state.kind = state.kind == State::Kind::Choice ? State::Kind::Plain : state.kind;
    }
    return lower(std::move(slice));
}

} // namespace pathfront::inline analysis
