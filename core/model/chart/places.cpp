#include "core/model/chart/places.h"

#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"

namespace pathfront::inline model {
namespace {

void replaceFlatActiveTests(const Model& model, Expr& condition) {
    if (condition.role == Expr::Role::Active) {
        const Span span = condition.span;
        condition = activeTest(model, condition.index);
        condition.span = span;
        return;
    }
    for (Expr& operand : condition.operands) {
        replaceFlatActiveTests(model, operand);
    }
}

} // namespace

void addPlaces(Model& model) {
    model.places.push_back(formulas::addHidden(model, "the active state").index);
    for (State& state : model.states) {
        if (state.kind == State::Kind::Region) {
            state.place =
                model.places.emplace_back(formulas::addHidden(model, "the active state of " + state.name).index);
        } else {
            state.place = state.parent == kNoState ? model.places.front() : model.states[state.parent].place;
        }
    }
    for (Signal& input : model.inputs) {
        if (input.precondition) {
            replaceFlatActiveTests(model, *input.precondition);
        }
    }
    for (OwnGoal& goal : model.goals) {
        if (goal.condition) {
            replaceFlatActiveTests(model, *goal.condition);
        }
    }
}

} // namespace pathfront::inline model
