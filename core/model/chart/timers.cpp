#include "core/model/chart/timers.h"

#include "core/model/building.h"
#include "core/model/choices.h"
#include "core/model/limits.h"
#include "core/model/margin.h"

#include <algorithm>
#include <set>

namespace pathfront::inline model {

namespace {

const Expr* delayOf(const Model& written, const Timer& timer) {
    if (timer.transition < 0) {
        return nullptr;
    }
    const std::optional<Expr>& delay = written.transitions[timer.transition].delay;
    return delay ? &*delay : nullptr;
}

/// Takes in hand the first `within` that the system is planned to fire at the end of this wait.
std::vector<Statement> firingEarly(const Model& model, EventQueue& events) {
    using formulas::binary, formulas::clearing, formulas::intLiteral, formulas::onlyIf;
    std::vector<Statement> statements;
    for (int k = 0; k < std::ssize(model.timers); ++k) {
        if (model.timers[k].choice < 0) {
            continue;
        }
        const Expr timer = formulas::variable(model, model.timers[k].variable);
        const Expr way = formulas::variable(model, model.choices[model.timers[k].choice].variable);
        const Expr isItsTurn = binary(Operator::And, binary(Operator::Equal, way, intLiteral(1)),
                                      binary(Operator::Equal, events.inHand(), intLiteral(0)));
        const Statement taking = formulas::assigning(events.inHand(), intLiteral(events.numberOfTimer(k)));
        statements.push_back(onlyIf(isItsTurn, {clearing(way), onlyIf(binary(Operator::Greater, timer, intLiteral(0)),
                                                                      {clearing(timer), taking})}));
    }
    return statements;
}

} // namespace

void addTimers(const Model& written, Model& model) {
    std::set<std::pair<int, std::int64_t>> seen;
    for (int t = 0; t < std::ssize(written.transitions); ++t) {
        const Transition& transition = written.transitions[t];
        if (transition.after > 0 && seen.emplace(transition.source, transition.after).second) {
            model.timers.push_back(
                {transition.source, transition.after,
                 formulas::addHidden(model, "the time in " + written.states[transition.source].name).index,
                 transition.delay || transition.isWithin ? t : -1});
        }
    }
    if (written.wait) {
        model.waitLeft = formulas::addHidden(model, "the rest of the wait").index;
        lowerMargin(model);
    }
    for (Timer& timer : model.timers) {
        if (timer.transition >= 0 && written.transitions[timer.transition].isWithin) {
            timer.choice = addChoice(model, 2, written.transitions[timer.transition].span);
        }
    }
}

Statement startingTimer(const Model& written, const Model& model, const Timer& timer) {
    using formulas::compound, formulas::intLiteral;
    const Expr counter = formulas::variable(model, timer.variable);
    const Expr* delay = delayOf(written, timer);
    if (delay == nullptr) {
        return formulas::assigning(counter, intLiteral(timer.deadline + 1));
    }
    const Expr ms =
        compound(Expr::Kind::Min, counter.type,
                 {compound(Expr::Kind::Max, counter.type, {*delay, intLiteral(0)}), intLiteral(limits::kLongestTime)});
    return formulas::assigning(counter, formulas::binary(Operator::Add, ms, intLiteral(1)));
}

std::vector<Statement> beginningAWait(const Model& model) {
    const Expr left = formulas::variable(model, model.waitLeft.value());
    return {
        formulas::assigning(left, formulas::binary(Operator::Add, {.kind = Expr::Kind::Parameter, .type = left.type},
                                                   formulas::intLiteral(1)))};
}

Expr isTimeToPass(const Model& written, const Model& model) {
    std::vector reasons{formulas::binary(Operator::Greater, formulas::variable(model, model.waitLeft.value()),
                                         formulas::intLiteral(0))};
    for (const Timer& timer : model.timers) {
        if (delayOf(written, timer) != nullptr) {
            reasons.push_back(
                formulas::binary(Operator::Equal, formulas::variable(model, timer.variable), formulas::intLiteral(1)));
        }
    }
    return formulas::anyOf(reasons);
}

std::vector<Statement> passingTime(const Model& written, Model& model, EventQueue& events) {
    using formulas::assigning, formulas::binary, formulas::clearing, formulas::intLiteral, formulas::onlyIf;
    const Expr left = formulas::variable(model, model.waitLeft.value());
    const Expr nearest = formulas::addHidden(model, "the nearest deadline");
    const Expr hand = events.inHand();
    // The count of 1 is kept apart, so that value ranges see that what was running does not fall below it.
    const auto countingDown = [&](const Expr& counter) {
        const Expr rest = formulas::compound(Expr::Kind::Max, counter.type,
                                             {binary(Operator::Subtract, counter, nearest), intLiteral(0)});
        return assigning(counter, binary(Operator::Add, rest, intLiteral(1)));
    };
    std::vector<Statement> statements;
    if (std::ranges::any_of(model.timers, [&](const Timer& timer) { return delayOf(written, timer) != nullptr; })) {
        // A time that is up on entry passes as a wait of 0 would.
        statements.push_back(assigning(left, formulas::compound(Expr::Kind::Max, left.type, {left, intLiteral(1)})));
    }
    statements.push_back(assigning(nearest, left));
    std::vector<Statement> counts{countingDown(left)};
    for (int k = 0; k < std::ssize(model.timers); ++k) {
        const Expr timer = formulas::variable(model, model.timers[k].variable);
        const Expr isRunning = binary(Operator::Greater, timer, intLiteral(0));
        const Expr isFirstDue = binary(Operator::And, binary(Operator::Equal, timer, intLiteral(1)),
                                       binary(Operator::Equal, hand, intLiteral(0)));
        statements.push_back(
            onlyIf(isRunning, {assigning(nearest, formulas::compound(Expr::Kind::Min, timer.type, {nearest, timer}))}));
        counts.push_back(onlyIf(
            isRunning, {countingDown(timer),
                        onlyIf(isFirstDue, {clearing(timer), assigning(hand, intLiteral(events.numberOfTimer(k)))})}));
    }
    const Expr passed = formulas::compound(Expr::Kind::Max, left.type,
                                           {binary(Operator::Subtract, nearest, intLiteral(1)), intLiteral(0)});
    if (model.now) {
        const Expr now = formulas::variable(model, *model.now);
        statements.push_back(assigning(now, binary(Operator::Add, now, passed)));
    }
    formulas::append(statements, std::move(counts));
    if (const std::optional<int> variable = marginLeftIn(model)) {
        const Expr near = formulas::variable(model, *variable);
        const Expr isDeadline = binary(Operator::And, binary(Operator::NotEqual, hand, intLiteral(0)),
                                       binary(Operator::Greater, nearest, intLiteral(1)));
        const Expr less =
            formulas::compound(Expr::Kind::Max, near.type, {binary(Operator::Subtract, near, passed), intLiteral(0)});
        statements.push_back(
            onlyIf(isDeadline, {assigning(near, intLiteral(marginOf(model)))}, {assigning(near, less)}));
    }
    formulas::append(statements, firingEarly(model, events));
    statements.push_back(onlyIf(binary(Operator::Equal, hand, intLiteral(0)), {clearing(left)}));
    statements.push_back(clearing(nearest));
    return statements;
}

} // namespace pathfront::inline model
