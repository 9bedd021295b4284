#include "core/analysis/clock_comparisons.h"
#include "core/generate/suites/criteria.h"
#include "core/model/building.h"
#include "core/model/maps.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <fmt/format.h>

#include <map>

// This refines the def-use pairs of a map to one key, by a rule of our own. A system may keep a copy of what it has
// shown, and forget to drop it. So a transition that shows `m[k]` is asked again for the same key, after each
// transition that changes or removes it. There is a goal for each such pair, and two ghost variables for each that
// shows.
// In a model with `now` it is also asked after a long wait, since a timer that was not stopped may undo the change.

namespace pathfront::inline generate {

namespace {

/// That a transition shows or changes the entry of a map whose key is an argument.
struct KeyedAccess {
    int transition = 0;
    int variable = 0;
    Expr key;
};

class KeyedAccesses {
public:
    std::vector<KeyedAccess> shown;
    std::vector<KeyedAccess> changed;

    void add(int transition, const std::vector<Statement>& action) {
        transition_ = transition;
        forEachStatement(action, [this](const Statement& statement) { visit(statement); });
    }

    bool changes(const KeyedAccess& access) const { return has(changed, access); }

private:
    static bool has(const std::vector<KeyedAccess>& all, const KeyedAccess& access) {
        return std::ranges::any_of(all, [&](const KeyedAccess& other) {
            return other.transition == access.transition && other.variable == access.variable;
        });
    }

    /// The argument, or the field of one, that it stands for.
    std::optional<Expr> argumentFor(const Expr& expr) const {
        if (expr.kind == Expr::Kind::Field) {
            const std::optional<Expr> record = argumentFor(expr.operands[0]);
            return record ? std::optional(formulas::fieldOf(*record, expr.index)) : std::nullopt;
        }
        if (expr.kind == Expr::Kind::Variable && locals_.contains(expr.index)) {
            return locals_.at(expr.index);
        }
        return expr.kind == Expr::Kind::Parameter ? std::optional(expr) : std::nullopt;
    }

    void note(std::vector<KeyedAccess>& all, const Expr& map, const Expr& key) const {
        const std::optional<Expr> argument = argumentFor(key);
        if (argument && map.kind == Expr::Kind::Variable && !holdsList(*key.type) &&
            !has(all, {transition_, map.index})) {
            all.push_back({transition_, map.index, *argument});
        }
    }

    void visit(const Statement& statement) {
        const auto noteLookups = [this](std::vector<KeyedAccess>& all, const Expr& whole) {
            forEachNode(whole, [&](const Expr& part) {
                if (isLookup(part)) {
                    note(all, mapOf(part), keyOf(part));
                }
            });
        };
        if (statement.kind == Statement::Kind::Emit) {
            std::ranges::for_each(statement.operands, [&](const Expr& argument) { noteLookups(shown, argument); });
        }
        if (statement.kind != Statement::Kind::Assign) {
            return;
        }
        const Expr& place = statement.operands[0];
        const Expr& value = statement.operands[1];
        noteLookups(changed, place);
        if (place.role == Expr::Role::Inserted) {
            note(changed, place.operands[0].operands[0], value.operands[kEntryKey]);
        } else if (place.type->isMap && statement.generated && value.kind == Expr::Kind::Conditional) {
            note(changed, place, value.operands[0].operands[0]); // see Checker::removing()
        }
        if (const std::optional<Expr> argument = argumentFor(value);
            argument && statement.form == Statement::Form::Let) {
            locals_.insert_or_assign(place.index, *argument);
        } else {
            locals_.erase(place.root().index);
        }
    }

    int transition_ = 0;
    std::map<int, Expr> locals_;
};

} // namespace

void addRereadGoals(const Machine& machine, InstrumentedModel& result) {
    using formulas::binary;
    const Model& model = machine.model();
    KeyedAccesses accesses;
    for (int t = 0; t < model.declaredTransitions(); ++t) {
        if (machine.asTried(t) == t && model.transitions[t].input != kNoInput) {
            accesses.add(t, model.transitions[t].action);
        }
    }
    const std::vector<Cell> times =
        model.now && !accesses.shown.empty() ? ClockComparisons(model).usualTimes() : std::vector<Cell>();
    for (const KeyedAccess& shown : accesses.shown) {
        const auto isOfItsMap = [&](const KeyedAccess& other) { return other.variable == shown.variable; };
        if (accesses.changes(shown) || std::ranges::none_of(accesses.changed, isOfItsMap)) {
            continue;
        }

        // The stage is 0 at first, 1 once the key has been shown, and then 2 more than the transition that changed it.
        const Expr key = formulas::addHidden(result.model, "ghost", shown.key.type);
        const Expr stage = formulas::addHidden(result.model, "ghost");
        formulas::append(result.model.transitions[shown.transition].action,
                         {formulas::assigning(key, shown.key), formulas::assigning(stage, formulas::intLiteral(1))});
        const Transition& reader = model.transitions[shown.transition];

        // A wait that is long enough for any deadline turns the stage of a change into its negative.
        for (Transition& transition : times.empty() ? std::span<Transition>() : std::span(result.model.transitions)) {
            if (transition.input == model.wait) {
                const Expr waited{.kind = Expr::Kind::Parameter, .type = stage.type};
                const Expr isLong =
                    binary(Operator::GreaterEqual, waited, formulas::intLiteral(std::ranges::max(times)));
                transition.action.push_back(formulas::onlyIf(
                    binary(Operator::And, binary(Operator::Greater, stage, formulas::intLiteral(1)), isLong),
                    {formulas::assigning(stage, binary(Operator::Subtract, formulas::intLiteral(0), stage))}));
            }
        }
        for (const KeyedAccess& changed : accesses.changed) {
            if (!isOfItsMap(changed)) {
                continue;
            }
            const Expr mark = formulas::intLiteral(changed.transition + 2);
            const Expr follows = binary(Operator::And, binary(Operator::Greater, stage, formulas::intLiteral(0)),
                                        binary(Operator::Equal, changed.key, key));
            result.model.transitions[changed.transition].action.push_back(
                formulas::onlyIf(follows, {formulas::assigning(stage, mark)}));
            const std::string name =
                fmt::format("{}[{}] of {} again after {}", model.variables[shown.variable].name,
                            printExpression(model, shown.key, parametersOf(model, reader.input)),
                            printName(reader.name), printName(model.transitions[changed.transition].name));
            const auto add = [&](const char* ending, const Expr& wanted) {
                const Expr again = binary(Operator::And, binary(Operator::Equal, stage, wanted),
                                          binary(Operator::Equal, shown.key, key));
                result.add({.name = name + ending,
                            .element = reader.id,
                            .reachTargets = {result.watch(reader, again)},
                            .ifInfeasible = "the two never follow one another with one key"});
            };
            add("", mark);
            if (!times.empty()) {
                add(" and a wait", formulas::intLiteral(-changed.transition - 2));
            }
        }
    }
}

} // namespace pathfront::inline generate
