#include "core/generate/goal_tracking.h"

#include "core/analysis/firing_conditions.h"
#include "core/analysis/graph.h"
#include "core/model/allowed_inputs.h"
#include "core/model/building.h"
#include "core/model/lowering.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront::inline generate {
namespace {

/// The transitions of a flat model that are a part, or enter it.
std::vector<int> flatTransitionsOf(const Model& flat, const OwnGoal::Part& part) {
    if (!part.isState) {
        return part.indices;
    }
    std::vector<int> entering;
    for (int t = 0; t < std::ssize(flat.transitions); ++t) {
        if (flat.transitions[t].target == part.indices.front() && !flat.transitions[t].stays) {
            entering.push_back(t);
        }
    }
    return entering;
}

/// Adds the count of a sequence to a model as written, and gives the condition that it is complete.
Expr countParts(Model& written, const OwnGoal& goal) {
    using formulas::binary, formulas::intLiteral;
    const Expr count = formulas::addHidden(written, "the parts of " + goal.name + " so far");
    // A transition acts before its target is entered. Later parts are tried first, so that one event counts once.
    for (const bool states : {false, true}) {
        for (auto done = std::ssize(goal.sequence); done-- > 0;) {
            const OwnGoal::Part& part = goal.sequence[done];
            if (part.isState != states) {
                continue;
            }
            const Statement advance = formulas::onlyIf(binary(Operator::Equal, count, intLiteral(done)),
                                                       {formulas::assigning(count, intLiteral(done + 1))});
            if (states && written.isChart()) {
                written.states[part.indices.front()].entry.push_back(advance);
                continue;
            }
            for (const int t : flatTransitionsOf(written, part)) {
                written.transitions[t].action.push_back(advance);
            }
        }
    }
    if (const OwnGoal::Part& first = goal.sequence.front();
        !written.isChart() && first.isState && first.indices.front() == written.initial) {
        written.variables[count.index].initial = {std::int64_t{1}};
    }
    return binary(Operator::Equal, count, intLiteral(std::ssize(goal.sequence)));
}

/// Whether the tests for active states alone, as inState() has settled them, give a condition this value.
bool isSettledAs(bool wanted, const Expr& condition) {
    if (condition.role == Expr::Role::Active) {
        return (condition.operands[0].value == condition.operands[1].value) == wanted;
    }
    if (condition.is(Operator::Not)) {
        return isSettledAs(!wanted, condition.operands[0]);
    }
    const auto settles = [wanted](const Expr& side) { return isSettledAs(wanted, side); };
    return condition.isLogical() &&
           (condition.is(Operator::And) == wanted ? std::ranges::all_of(condition.operands, settles)
                                                  : std::ranges::any_of(condition.operands, settles));
}

/// The states of a flat model in which the step that completes a sequence may end.
std::vector<bool> statesAfterLastPart(const Model& flat, const OwnGoal::Part& last) {
    Graph inputless(flat.states.size());
    for (const Transition& transition : flat.transitions) {
        if (transition.input == kNoInput) {
            inputless[transition.source].push_back(transition.target);
        }
    }
    std::vector<int> first = last.indices;
    if (!last.isState) {
        std::ranges::transform(first, first.begin(), [&](int t) { return flat.transitions[t].target; });
    }
    return reachable(inputless, first);
}

} // namespace

GoalTracking trackGoals(const Model& model, std::span<const OwnGoal> goals) {
    Model written = model.written();
    std::vector<Expr> conditions;
    conditions.reserve(goals.size());
    for (const OwnGoal& goal : goals) {
        conditions.push_back(goal.condition ? *goal.condition : countParts(written, goal));
    }
    GoalTracking result{lower(written)};
    Model& tracked = result.model;
    if (!tracked.beforeLowering) {
        // The source map keeps transitions that are added later apart from the user's.
        tracked.beforeLowering = std::make_shared<Model>(std::move(written));
    }
    std::vector<std::vector<Expr>> atRest(tracked.states.size());
    std::vector<bool> isLeftAtOnce(tracked.states.size());
    for (const Transition& transition : tracked.transitions) {
        if (transition.input == kNoInput) {
            atRest[transition.source].push_back(formulas::hasTruthValue(false, guardOf(transition)));
            isLeftAtOnce[transition.source] = isLeftAtOnce[transition.source] || !transition.guard;
        }
    }
    for (std::size_t i = 0; i < goals.size(); ++i) {
        std::vector<bool> mayEnd(tracked.states.size(), !tracked.isChart());
        if (tracked.isChart()) {
            mayEnd[tracked.restState] = true;
        } else if (!goals[i].condition) {
            mayEnd = statesAfterLastPart(tracked, goals[i].sequence.back());
        }
        std::vector<GoalMoment>& moments = result.moments.emplace_back();
        for (int state = 0; state < std::ssize(mayEnd); ++state) {
            if (!mayEnd[state] || isLeftAtOnce[state]) {
                continue;
            }
            std::vector parts{inState(tracked, conditions[i], tracked.states[state].id)};
            if (tracked.isChart() || !isSettledAs(false, parts.front())) {
                parts.insert(parts.begin(), atRest[state].begin(), atRest[state].end());
                moments.push_back({state, formulas::allOf(parts)});
            }
        }
    }
    return result;
}

std::string whyNeverMet(const Model& model, const OwnGoal& goal) {
    const Model& written = model.written();
    if (goal.condition) {
        return printExpression(written, *goal.condition, {}) + " holds neither at the start nor after any step";
    }
    std::vector<std::string> names;
    names.reserve(goal.sequence.size());
    for (const auto& [isState, indices] : goal.sequence) {
        names.push_back(printName(isState ? written.states[indices.front()].name
                                          : written.transitions[indices.front()].declaredName()));
    }
    return names.size() == 1 ? "no sequence of inputs reaches " + names.front()
                             : fmt::format("no sequence of inputs has {}", fmt::join(names, ", then "));
}

} // namespace pathfront::inline generate
