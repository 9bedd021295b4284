#include "core/formats/models/flattening/microstep.h"

#include "core/io/identifiers.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/print/expression_printer.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace pathfront::inline formats::flattening {
namespace {

const bool* fixedTruth(const Expr& expr) {
    return expr.kind == Expr::Kind::Literal ? expr.value.as<bool>() : nullptr;
}

/// A guard such as `false && x` is settled by the active states alone.
Expr folded(Expr expr) {
    for (std::size_t i = 0; expr.isLogical() && i < expr.operands.size(); ++i) {
        if (const bool* truth = fixedTruth(expr.operands[i])) {
            return expr.is(Operator::Not)            ? formulas::truth(!*truth)
                   : *truth == expr.is(Operator::Or) ? formulas::truth(*truth)
                                                     : expr.operands[1 - i];
        }
    }
    return expr;
}

bool asksForStates(const Model& chart, const Expr& expr) {
    bool asks = false;
    forEachVariable(chart, expr,
                    [&](int variable) { asks = asks || std::ranges::binary_search(chart.places, variable); });
    return asks;
}

} // namespace

Trigger triggerOf(const Transition& transition) {
    return {transition.input, transition.whenDone || transition.after > 0 ? transition.source : kNoState,
            transition.after};
}

FlatVariables::FlatVariables(const Model& chart, Model& flat) : chart_(chart), flat_(flat) {
    for (const Transition& transition : chart.transitions) {
        for (const Target& target : transition.targets) {
            if (target.history != History::None && !histories_.contains({target.state, target.history})) {
                histories_[{target.state, target.history}].variable =
                    add("history_" + chart.states[target.state].name, basicType(Type::Kind::Int));
            }
        }
    }
}

FlatVariables::HistoryVariable* FlatVariables::history(int state, History kind) {
    const auto found = histories_.find({state, kind});
    return found == histories_.end() ? nullptr : &found->second;
}

std::size_t FlatVariables::historyValues() const {
    std::size_t count = 0;
    for (const auto& [key, history] : histories_) {
        count += history.values.size();
    }
    return count;
}

const Expr& FlatVariables::ofEvent(const WaitingEvent& event, std::size_t part) {
    const auto [entry, isNew] = ofEvents_.try_emplace({event.trigger.input, event.slot, part});
    if (const Signal& signal = chart_.inputs[event.trigger.input]; isNew && part < signal.parameters.size()) {
        entry->second = add(signal.name + "_" + signal.parameters[part].name, signal.parameters[part].type);
    } else if (isNew) {
        entry->second = add(signal.name + "_is_raised", basicType(Type::Kind::Bool));
    }
    return entry->second;
}

Expr FlatVariables::add(const std::string& name, const TypeRef& type) {
    Identifiers names;
    names.takeAll(flat_.variables);
    names.takeAll(flat_.constants);
    for (const Signal& input : chart_.inputs) {
        names.takeAll(input.parameters);
    }
    return formulas::addHidden(flat_, names.take(name), type);
}

int CaseSplitter::choose(int count) {
    if (asked_ == answers_.size()) {
        answers_.push_back({0, count});
    }
    return answers_[asked_++].given;
}

bool CaseSplitter::next() {
    asked_ = 0;
    while (!answers_.empty() && ++answers_.back().given == answers_.back().count) {
        answers_.pop_back();
    }
    return !answers_.empty();
}

Microstep::Microstep(const Context& context, CaseSplitter& cases, Situation from)
    : context_(context), chart_(context.chart), cases_(cases), move_{.next = std::move(from)} {}

FlatMove Microstep::start() && {
    enterInside(kNoState, {});
    return std::move(move_);
}

FlatMove Microstep::takeEvent() && {
    const WaitingEvent event = inHand_.emplace(move_.next.queue.front());
    move_.next.queue.erase(move_.next.queue.begin());
    for (std::size_t i = 0; i < parametersOf(chart_, event.trigger.input).size(); ++i) {
        arguments_.push_back(context_.variables.ofEvent(event, i));
    }
    if (event.isMaybe) {
        const Expr& isRaised = context_.variables.ofEvent(event, arguments_.size());
        if (!assumes(isRaised)) {
            return std::move(move_);
        }
        move_.action.push_back(formulas::assigning(isRaised, formulas::truth(false)));
    }
    return std::move(*this).react(event.trigger);
}

FlatMove Microstep::react(const Trigger& trigger) && {
    std::vector<int> enabled;
    for (const int state : move_.next.active) {
        const auto selected = chart_.states[state].children.empty() ? selectFor(state, trigger) : std::nullopt;
        if (selected && std::ranges::count(enabled, *selected) == 0) {
            enabled.push_back(*selected);
        }
    }
    move_.transitions = withoutConflicts(enabled);
    if (move_.transitions.empty()) {
        return std::move(move_);
    }
    const std::span first = chart_.transitions[move_.transitions.front()].action;
    const auto stores = std::ranges::count(first, true, &Statement::storesParameter);
    append(first.first(stores), move_.action);
    leave(move_.transitions);
    for (const int index : move_.transitions) {
        append(std::span(chart_.transitions[index].action).subspan(stores), move_.action);
    }
    for (const int index : move_.transitions) {
        if (const Transition& transition = chart_.transitions[index]; !transition.stays) {
            enterInside(domainOf(chart_, transition), resolved(transition));
        }
    }
    return std::move(move_);
}

bool Microstep::assumes(Expr condition) {
    if (const bool* truth = fixedTruth(condition)) {
        return *truth;
    }
    const bool holds = cases_.choose(2) == 0;
    if (holds) {
        move_.conditions.push_back(std::move(condition));
    }
    return holds;
}

std::optional<int> Microstep::selectFor(int leaf, const Trigger& trigger) {
    for (int state = leaf; state != kNoState; state = chart_.states[state].parent) {
        const auto rivals = context_.reactions[state].find(trigger);
        if (rivals == context_.reactions[state].end()) {
            continue;
        }
        for (const int index : rivals->second) {
            const std::optional<Expr>& guard = chart_.transitions[index].guard;
            const auto [holds, isNew] = holds_.try_emplace(index, !guard);
            if (isNew && guard) {
                holds->second = assumes(known(*guard, inHand_ ? &arguments_ : nullptr));
            }
            if (holds->second) {
                return index;
            }
        }
    }
    return std::nullopt;
}

std::vector<int> Microstep::withoutConflicts(const std::vector<int>& enabled) const {
    std::vector<int> kept;
    for (const int index : enabled) {
        const Transition& own = chart_.transitions[index];
        // Each leaves all that is active inside its domain.
        const auto conflicts = [&](int other) {
            if (own.stays || chart_.transitions[other].stays) {
                return false;
            }
            const int a = domainOf(chart_, own);
            const int b = domainOf(chart_, chart_.transitions[other]);
            return isWithin(chart_, std::max(a, b), std::min(a, b));
        };
        const auto preempts = [&](int other) {
            return conflicts(other) && !isWithin(chart_, own.source, chart_.transitions[other].source);
        };
        if (std::ranges::none_of(kept, preempts)) {
            std::erase_if(kept, conflicts);
            kept.push_back(index);
        }
    }
    return kept;
}

void Microstep::leave(const std::vector<int>& transitions) {
    const std::set<int> before = move_.next.active;
    for (const int state : std::views::reverse(before)) {
        const auto exits = [&](int index) {
            const Transition& transition = chart_.transitions[index];
            return !transition.stays && isWithin(chart_, chart_.states[state].parent, domainOf(chart_, transition));
        };
        if (std::ranges::any_of(transitions, exits)) {
            record(state, History::Shallow, before);
            record(state, History::Deep, before);
            append(chart_.states[state].exit, move_.action);
            move_.next.active.erase(state);
        }
    }
}

void Microstep::record(int state, History kind, const std::set<int>& before) {
    FlatVariables::HistoryVariable* history = context_.variables.history(state, kind);
    if (history == nullptr) {
        return;
    }
    std::vector<int> value;
    std::ranges::copy_if(before, std::back_inserter(value), [&](int each) {
        return kind == History::Deep ? chart_.states[each].children.empty() && isWithin(chart_, each, state)
                                     : chart_.states[each].parent == state;
    });
    const auto number = std::ranges::find(history->values, value) - history->values.begin() + 1;
    if (number > std::ssize(history->values)) {
        history->values.push_back(std::move(value));
    }
    histories_[{state, kind}] = static_cast<int>(number);
    move_.action.push_back(formulas::assigning(history->variable, formulas::intLiteral(number)));
}

std::vector<Target> Microstep::resolved(const Transition& transition) {
    std::vector<Target> targets;
    for (const Target& target : targetsOf(transition)) {
        const auto* history = context_.variables.history(target.state, target.history);
        if (history == nullptr) {
            targets.push_back(target);
            continue;
        }
        const auto [number, isNew] = histories_.try_emplace({target.state, target.history});
        if (isNew) {
            number->second = cases_.choose(static_cast<int>(history->values.size()) + 1);
            move_.conditions.push_back(
                formulas::binary(Operator::Equal, history->variable, formulas::intLiteral(number->second)));
        }
        const std::vector fresh{target.otherwise == kNoState ? target.state : target.otherwise};
        for (const int state : number->second == 0 ? fresh : history->values[number->second - 1]) {
            targets.push_back({state});
        }
    }
    return targets;
}

void Microstep::enterInside(int state, std::span<const Target> targets) {
    for (const int child : hasRegions(chart_, state) ? chart_.states[state].children
                                                     : std::vector{childToEnter(chart_, state, targets)}) {
        if (child == kNoState) {
            continue;
        }
        move_.next.active.insert(child);
        move_.entered.insert(child);
        append(chart_.states[child].entry, move_.action);
        if (chart_.states[child].final && state != kNoState) {
            announceDone(child);
        }
        enterInside(child, targets);
    }
}

bool Microstep::isDone(int state) const {
    const std::vector<int>& children = chart_.states[state].children;
    if (hasRegions(chart_, state)) {
        return std::ranges::all_of(children, [&](int region) { return isDone(region); });
    }
    return std::ranges::any_of(
        children, [&](int child) { return chart_.states[child].final && move_.next.active.contains(child); });
}

void Microstep::announceDone(int final) {
    int state = chart_.states[final].parent;
    do {
        if (isDone(state)) {
            raise({.state = state}, {}, move_.action);
        }
        state = chart_.states[state].parent;
    } while (hasRegions(chart_, state));
}

void Microstep::raise(const Trigger& trigger, std::vector<Expr> arguments, std::vector<Statement>& out) {
    if (!context_.taken.contains(trigger)) {
        return;
    }
    WaitingEvent event{.trigger = trigger, .isMaybe = &out != &move_.action};
    const auto sharesSlot = [&](const WaitingEvent& other) {
        return other.trigger == trigger && other.slot == event.slot;
    };
    while ((event.isMaybe || !arguments.empty()) &&
           (std::ranges::any_of(move_.next.queue, sharesSlot) || (inHand_ && sharesSlot(*inHand_)))) {
        ++event.slot;
    }
    if (event.isMaybe) {
        arguments.push_back(formulas::truth(true));
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        out.push_back(formulas::assigning(context_.variables.ofEvent(event, i), std::move(arguments[i])));
    }
    move_.next.queue.push_back(event);
}

/// With the active states filled in. Given `arguments`, they take the place of the parameters.
Expr Microstep::known(const Expr& expr, const std::vector<Expr>* arguments) const {
    if (expr.role == Expr::Role::Active) {
        return formulas::truth(move_.next.active.contains(expr.index));
    }
    if (expr.kind == Expr::Kind::Parameter && arguments != nullptr) {
        return (*arguments)[expr.index];
    }
    Expr result = expr;
    for (Expr& operand : result.operands) {
        operand = known(operand, arguments);
    }
    if (expr.kind == Expr::Kind::Call && asksForStates(chart_, chart_.functions[expr.index].body)) {
        return known(chart_.functions[expr.index].body, &result.operands);
    }
    return folded(std::move(result));
}

void Microstep::append(std::span<const Statement> statements, std::vector<Statement>& out) {
    for (const Statement& statement : statements) {
        Statement copy{.kind = statement.kind,
                       .span = statement.span,
                       .output = statement.output,
                       .storesParameter = statement.storesParameter && !inHand_,
                       .generated = statement.generated,
                       .spelling = statement.spelling,
                       .form = statement.form,
                       .group = statement.group};
        for (const Expr& operand : statement.operands) {
            copy.operands.push_back(known(operand, inHand_ ? &arguments_ : nullptr));
        }
        const bool* truth =
            copy.kind == Statement::Kind::If && copy.spelling.empty() ? fixedTruth(copy.operands[0]) : nullptr;
        if (copy.kind == Statement::Kind::Raise) {
            raise({.input = copy.output}, std::move(copy.operands), out);
        } else if (truth != nullptr) {
            append(*truth ? statement.then : statement.otherwise, out);
        } else {
            append(statement.then, copy.then);
            append(statement.otherwise, copy.otherwise);
            out.push_back(std::move(copy));
        }
    }
}

} // namespace pathfront::inline formats::flattening
