#include "core/model/chart/timers.h"

#include "core/model/building.h"

#include <algorithm>
#include <set>

namespace pathfront::inline model {

void addTimers(const Model& written, Model& model) {
    std::set<std::pair<int, std::int64_t>> seen;
    for (const Transition& transition : written.transitions) {
        if (transition.after > 0 && seen.emplace(transition.source, transition.after).second) {
            model.timers.push_back(
                {transition.source, transition.after,
                 formulas::addHidden(model, "the time in " + written.states[transition.source].name).index});
        }
    }
    if (written.wait) {
        model.waitLeft = formulas::addHidden(model, "the rest of the wait").index;
    }
}

std::vector<Statement> beginningAWait(const Model& model) {
    const Expr left = formulas::variable(model, model.waitLeft.value());
    return {
        formulas::assigning(left, formulas::binary(Operator::Add, {.kind = Expr::Kind::Parameter, .type = left.type},
                                                   formulas::intLiteral(1)))};
}

Expr isWaiting(const Model& model) {
    return formulas::binary(Operator::Greater, formulas::variable(model, model.waitLeft.value()),
                            formulas::intLiteral(0));
}

std::vector<Statement> passingTime(Model& model, EventQueue& events) {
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
    std::vector<Statement> statements{assigning(nearest, left)};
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
    formulas::append(statements, std::move(counts));
    statements.push_back(onlyIf(binary(Operator::Equal, hand, intLiteral(0)), {clearing(left)}));
    statements.push_back(clearing(nearest));
    return statements;
}

} // namespace pathfront::inline model
