#include "core/model/check/checker.h"

#include "core/model/building.h"
#include "core/model/chart/places.h"
#include "core/model/check/conversion.h"
#include "core/model/limits.h"
#include "core/model/print/expression_printer.h"
#include "core/model/time_outs.h"
#include "core/model/traversal.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

// The model's time: `now`, `after`, `within` and the input `wait`.

namespace pathfront::inline model {
namespace {

constexpr std::int64_t kUsualTime = 1000;

/// The largest number in a delay, with each variable at its first value.
std::int64_t typicalTime(const Model& model, const Expr& delay) {
    std::int64_t largest = 0;
    forEachNode(delay, [&](const Expr& node) {
        const Value* value =
            node.kind == Expr::Kind::Variable ? &model.variables[node.index].initial : fixedValue(model, node);
        if (const auto* ms = value != nullptr ? value->as<std::int64_t>() : nullptr) {
            largest = std::max(largest, *ms);
        }
    });
    return largest > 1 ? std::min(largest, limits::kLongestTime / 2) : kUsualTime;
}

void makeRoomForInput(std::vector<Statement>& statements, int input) {
    for (Statement& statement : statements) {
        statement.output += statement.kind == Statement::Kind::Raise && statement.output >= input ? 1 : 0;
        makeRoomForInput(statement.then, input);
        makeRoomForInput(statement.otherwise, input);
    }
}

} // namespace

Expr Checker::clock(Span span) {
    if (!model_.now) {
        model_.now = formulas::addHidden(model_, "now").index;
        model_.variables.back().span = absolute(span);
    }
    return placed(formulas::variable(model_, *model_.now), span);
}

void Checker::checkTime(const Declaration& declaration, Transition& transition) {
    const ExprSyntax& syntax = declaration.after.value();
    transition.isWithin = declaration.isWithin;
    transition.after = 1;
    Expr time = expression(syntax);
    const Extent extent = account(time, syntax.span);
    if (extent.faulty) {
        return;
    }
    if (extent.readsVariables ? !convert(time, basicType(Type::Kind::Int)) : !time.type->isNumber()) {
        const bool seemsIndexed = !time.type->isScalar() && declaration.guard;
        report(syntax.span, fmt::format("a time must be an int, but is {}{}", withArticle(*time.type),
                                        seemsIndexed ? "; a time with an index goes in round brackets" : ""));
        return;
    }
    if (!extent.readsVariables) {
        const auto outcome = time.kind == Expr::Kind::Literal ? time.value : evaluate_(model_, time);
        const auto* value = std::get_if<Value>(&outcome);
        if (value == nullptr) {
            report(syntax.span, "this has no value: " + std::get<std::string>(outcome));
            return;
        }
        const double ms =
            value->as<double>() != nullptr ? *value->as<double>() : static_cast<double>(*value->as<std::int64_t>());
        if (ms < 1 || ms > static_cast<double>(limits::kLongestTime)) {
            report(syntax.span, fmt::format("a time must be from 1 to {} ms", limits::kLongestTime));
            return;
        }
        transition.after = std::llround(ms);
        time = placed(formulas::intLiteral(transition.after), syntax.span);
    }
    if (extent.readsVariables || transition.isWithin) {
        const std::int64_t unused = limits::kLongestTime + std::ssize(times_) + 1;
        transition.after =
            times_.try_emplace({printExpression(model_, time, {}), transition.isWithin}, unused).first->second;
        transition.delay = std::move(time);
    }
}

// Until now, each time that is not a plain `after` with a constant has had a number above all real ones. It gets a
// typical one that no other has, even when a mutant moves that by 1 ms.
void Checker::settleDelays() {
    if (times_.empty()) {
        return;
    }
    std::set<std::pair<int, std::int64_t>> taken; // by state
    const auto take = [&](const Transition& t) {
        taken.insert({{t.source, t.after - 1}, {t.source, t.after}, {t.source, t.after + 1}});
    };
    for (const Transition& transition : model_.transitions) {
        if (transition.after > 0 && !transition.delay) {
            take(transition);
        }
    }
    std::map<std::pair<int, std::int64_t>, std::int64_t> settled;
    for (Transition& transition : model_.transitions) {
        if (!transition.delay) {
            continue;
        }
        const bool isFixed = transition.delay->kind == Expr::Kind::Literal;
        const std::int64_t typical =
            isFixed ? *transition.delay->value.as<std::int64_t>() : typicalTime(model_, *transition.delay);
        const auto [known, isNew] = settled.try_emplace({transition.source, transition.after}, typical);
        while (isNew && taken.contains({transition.source, known->second})) {
            ++known->second;
        }
        transition.after = known->second;
        take(transition);
        if (isFixed && transition.after == typical) {
            transition.delay.reset();
        }
    }
    if (!model_.isChart()) {
        addPlaces(model_);
    }
}

// Such a guard would be looked at only when a wait ends, and one long wait would then differ from two short ones.
void Checker::checkGuardsWithoutTrigger() {
    const auto isUntriggered = [](const Transition& t) { return t.input == kNoInput && t.after == 0 && !t.whenDone; };
    if (!model_.now || result_.hasErrors()) {
        return;
    }
    std::set<int> leftAtOnce;
    for (const Transition& t : model_.transitions) {
        if (isUntriggered(t) && (!t.guard || model_.states[t.source].kind == State::Kind::Choice)) {
            leftAtOnce.insert(t.source);
        }
    }
    std::set<ElementId> told;
    for (const Transition& t : model_.transitions) {
        if (isUntriggered(t) && t.guard && !leftAtOnce.contains(t.source) && readsNow(model_, *t.guard) &&
            told.insert(t.id).second) {
            result_.problems.push_back({Severity::Error,
                                        t.guard->span,
                                        "nothing makes the machine look at this guard as time passes; write a "
                                        "time-out such as 'after due - now', or add an [else] that leaves at once",
                                        {},
                                        t.id});
        }
    }
}

void Checker::addWait() {
    const bool isTimed = hasTimeOuts(model_);
    if (!isTimed && !model_.now) {
        return;
    }
    if (const auto own = inputs_.find("wait"); own != inputs_.end()) {
        scope_ = {own->second.entry};
        report((*scope_.entry)->name.span,
               fmt::format("a model with '{}' has the built-in input 'wait'; choose another name",
                           isTimed ? "after" : "now"));
        return;
    }
    // Only a statechart's timers stop at each deadline, which keeps `now` exact there.
    if (isTimed && model_.now && !model_.isChart()) {
        addPlaces(model_);
    }
    // Searches need no longer wait, since one is the same as several shorter ones. People may send any.
    std::int64_t longest = !isTimed ? limits::kLongestTime : model_.now ? kUsualTime : 0;
    const auto firstEvent = std::ranges::find(model_.inputs, true, &Signal::isEvent);
    const int wait = model_.wait.emplace(static_cast<int>(firstEvent - model_.inputs.begin()));
    for (Transition& transition : model_.transitions) {
        longest = std::max(longest, transition.after);
        transition.input += transition.input >= wait ? 1 : 0;
        makeRoomForInput(transition.action, wait);
    }
    for (State& state : model_.states) {
        makeRoomForInput(state.entry, wait);
        makeRoomForInput(state.exit, wait);
    }
    const Domain domain{Value{std::int64_t{0}}, Value{std::min(2 * longest, limits::kLongestTime)}};
    model_.inputs.insert(firstEvent, {{.name = "wait"}, {{"ms", basicType(Type::Kind::Int), domain}}, 1});
}

} // namespace pathfront::inline model
