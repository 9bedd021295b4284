#include "core/model/chart/event_queue.h"

#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/limits.h"
#include "core/model/traversal.h"

#include <algorithm>

namespace pathfront::inline model {
namespace {

/// Room for all that one round of transitions can raise, and for some that are still waiting.
int queueCapacity(const Model& model, const std::vector<bool>& awaitsDone) {
    auto sites = std::ranges::count(awaitsDone, true);
    std::map<int, std::int64_t> mostOfATransition; // by region, since each fires only one
    const auto raisesIn = [](const std::vector<Statement>& action) {
        std::int64_t raises = 0;
        forEachStatement(action, [&](const Statement& s) { raises += s.kind == Statement::Kind::Raise ? 1 : 0; });
        return raises;
    };
    for (const State& state : model.states) {
        sites += raisesIn(state.entry) + raisesIn(state.exit);
    }
    bool raisesInALoop = false;
    for (const Transition& transition : model.transitions) {
        // Inputless transitions go before events, so a loop of them fills the queue.
        if (transition.input == kNoInput && transition.after == 0 && !transition.whenDone &&
            model.states[transition.source].kind != State::Kind::Choice) {
            raisesInALoop = raisesInALoop || raisesIn(transition.action) > 0 ||
                            std::ranges::any_of(statesExitedBy(model, transition),
                                                [&](int s) { return raisesIn(model.states[s].exit) > 0; }) ||
                            std::ranges::any_of(statesEnteredBy(model, transition),
                                                [&](int s) { return raisesIn(model.states[s].entry) > 0; });
        }
        std::int64_t& most = mostOfATransition[model.states[transition.source].place];
        most = std::max(most, raisesIn(transition.action));
    }
    for (const auto& [region, most] : mostOfATransition) {
        sites += most;
    }
    const int spare = limits::kSpareEvents * (raisesInALoop ? 4 : 1);
    const bool hasEvents = !model.inputs.empty() && model.inputs.back().isEvent;
    return sites == 0 && !hasEvents ? 0
                                    : static_cast<int>(std::min<std::int64_t>(spare + sites, limits::kWaitingEvents));
}

Expr queuedAt(const Expr& array, const Expr& index, Span span) {
    Expr element = formulas::elementOf(array, index);
    element.role = Expr::Role::Queued;
    element.span = span;
    return element;
}

} // namespace

Expr withSlots(Expr expr, std::span<const Expr> slots) {
    if (expr.kind == Expr::Kind::Parameter && !slots.empty()) {
        expr.kind = Expr::Kind::Variable;
        expr.index = slots[expr.index].index;
    }
    for (Expr& operand : expr.operands) {
        operand = withSlots(std::move(operand), slots);
    }
    return expr;
}

EventQueue::EventQueue(const Model& written, Model& model)
    : written_(written), model_(model), awaitsDone_(written.states.size()) {
    for (const Transition& transition : written.transitions) {
        if (transition.whenDone) {
            awaitsDone_[transition.source] = true;
        }
    }
    capacity_ = queueCapacity(written, awaitsDone_);
    if (!isUsed()) {
        return;
    }
    numbers_ = formulas::addHidden(model, "waiting events", arrayType(basicType(Type::Kind::Int), capacity_));
    length_ = formulas::addHidden(model, "number of waiting events");
    for (int input = 0; input < std::ssize(written.inputs); ++input) {
        for (const Expr& slot : written.inputs[input].isEvent ? slotsOf(input) : std::vector<Expr>()) {
            if (!queuedArguments_.contains(slot.index)) {
                queuedArguments_[slot.index] =
                    formulas::addHidden(model, "waiting arguments", arrayType(slot.type, capacity_));
            }
        }
    }
}

Expr EventQueue::inHand() {
    return inHand_ ? *inHand_ : inHand_.emplace(formulas::addHidden(model_, "event in hand"));
}

std::vector<Expr> EventQueue::slotsOf(int input) {
    std::vector<Expr> slots;
    std::map<std::string, int> earlier;
    for (const Field& parameter : written_.inputs[input].parameters) {
        const auto [slot, isNew] = slots_.try_emplace({parameter.type->name, earlier[parameter.type->name]++});
        if (isNew) {
            slot->second = formulas::addHidden(model_, parameter.name, parameter.type);
        }
        slots.push_back(slot->second);
    }
    return slots;
}

std::vector<Statement> EventQueue::raising(int number, Span span) const {
    return {formulas::assigning(queuedAt(numbers_, length_, span), formulas::intLiteral(number)),
            formulas::assigning(length_, formulas::binary(Operator::Add, length_, formulas::intLiteral(1)))};
}

std::vector<Statement> EventQueue::lowered(const std::vector<Statement>& statements, std::span<const Expr> slots) {
    std::vector<Statement> result;
    for (Statement statement : statements) {
        for (Expr& operand : statement.operands) {
            operand = withSlots(std::move(operand), slots);
        }
        if (statement.kind != Statement::Kind::Raise) {
            statement.then = lowered(statement.then, slots);
            statement.otherwise = lowered(statement.otherwise, slots);
            result.push_back(std::move(statement));
            continue;
        }
        const std::vector<Expr> own = slotsOf(statement.output);
        for (std::size_t i = 0; i < own.size(); ++i) {
            result.push_back(formulas::assigning(queuedAt(queuedArguments_.at(own[i].index), length_, statement.span),
                                                 statement.operands[i]));
        }
        formulas::append(result, raising(numberOfEvent(statement.output), statement.span));
    }
    return result;
}

Expr EventQueue::isFilled() const {
    return formulas::binary(Operator::Greater, length_, formulas::intLiteral(0));
}

std::vector<Statement> EventQueue::taking() {
    std::vector<std::pair<Expr, Expr>> columns{{inHand(), numbers_}};
    for (const auto& [slot, array] : queuedArguments_) {
        columns.emplace_back(formulas::variable(model_, slot), array);
    }
    std::vector<Statement> statements;
    std::vector<Statement> moves;
    for (const auto& [taken, array] : columns) {
        const auto at = [&array = array](int index) { return formulas::elementOf(array, formulas::intLiteral(index)); };
        statements.push_back(formulas::assigning(taken, at(0)));
        statements.push_back(formulas::clearing(at(0)));
        for (int i = 1; i < capacity_; ++i) {
            moves.push_back(formulas::assigning(at(i - 1), at(i)));
        }
        moves.push_back(formulas::clearing(at(capacity_ - 1)));
    }
    statements.push_back(
        formulas::assigning(length_, formulas::binary(Operator::Subtract, length_, formulas::intLiteral(1))));
    statements.push_back(formulas::onlyIf(isFilled(), std::move(moves)));
    return statements;
}

std::vector<Statement> EventQueue::dropping() {
    std::vector<Statement> statements{formulas::clearing(inHand())};
    for (const auto& [slot, array] : queuedArguments_) {
        statements.push_back(formulas::clearing(formulas::variable(model_, slot)));
    }
    return statements;
}

} // namespace pathfront::inline model
