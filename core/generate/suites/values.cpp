#include "core/analysis/firing_conditions.h"
#include "core/generate/listed_values.h"
#include "core/generate/suites/criteria.h"
#include "core/model/building.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"

#include <QtGlobal>

#include <fmt/format.h>

// This makes the goals of the textbook each-choice criterion: a transition fires with each value of each argument whose
// values are listed. Of an array or a list, the first item stands for all.

namespace pathfront::inline generate {
namespace {

/// `when` says that the argument is there and that the transition fires.
void addValueGoals(const Model& model, const Transition& tried, const Expr& argument, const Expr& when,
                   InstrumentedModel& result) {
    const Type& type = *argument.type;
    if (type.isList()) {
        const Expr hasItems =
            formulas::binary(Operator::Greater, formulas::fieldOf(argument, kListLength), formulas::intLiteral(0));
        addValueGoals(model, tried, formulas::fieldOf(argument, kListItems),
                      formulas::binary(Operator::And, hasItems, when), result);
    } else if (type.element && type.length > 0) {
        addValueGoals(model, tried, formulas::elementOf(argument, formulas::intLiteral(0)), when, result);
    }
    for (int field = 0; !type.isList() && field < std::ssize(type.fields); ++field) {
        addValueGoals(model, tried, formulas::fieldOf(argument, field), when, result);
    }
    const std::vector<Field>& parameters = model.inputs[tried.input].parameters;
    for (Value& value : listedValuesOf(parameters, argument)) {
        const Expr literal{.type = argument.type, .value = std::move(value)};
        const std::string choice =
            printExpression(model, argument, parameters) + " = " + printExpression(model, literal, parameters);
        const Expr holds = formulas::binary(Operator::And, formulas::binary(Operator::Equal, argument, literal), when);
        result.add({.name = fmt::format("{} with {}", printName(tried.name), choice),
                    .element = tried.id,
                    .reachTargets = {result.watch(tried, holds)},
                    .ifInfeasible = fmt::format("{} never fires with {}", printName(tried.name), choice)});
    }
}

InstrumentedModel instrumentValues(const Machine& machine) {
    const Model& model = machine.model();
    InstrumentedModel result{model};
    for (int t = 0; t < model.declaredTransitions(); ++t) {
        const Transition& tried = model.transitions[machine.asTried(t)];
        const std::vector<Field>& parameters = parametersOf(model, tried.input);
        for (int p = 0; p < std::ssize(parameters) && !parameters[p].hidden; ++p) {
            const Expr argument{.kind = Expr::Kind::Parameter, .type = parameters[p].type, .index = p};
            if (!argument.type->isScalar() || !listedValuesOf(parameters, argument).empty()) {
                addValueGoals(model, tried, argument, firingCondition(machine, t), result);
            }
        }
    }
    return result;
}

} // namespace

template <>
CriterionDescription describeCriterion<Criterion::Values>() {
    return {"values", QT_TRANSLATE_NOOP("Criterion", "Values"),
            QT_TRANSLATE_NOOP("Criterion", "Every transition fires with each listed value of its arguments"),
            instrumentValues};
}

} // namespace pathfront::inline generate
