#include "core/analysis/firing_conditions.h"
#include "core/generate/suites/action_unfolding.h"
#include "core/generate/suites/criteria.h"
#include "core/model/building.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <QtGlobal>

#include <fmt/format.h>

// This makes the goals of the textbook branch criterion: each `if` and each `?:` that the user wrote goes both ways. A
// decision may be executed by many transitions, as one in a function or an entry action is, and any of them will do.

namespace pathfront::inline generate {
namespace {

class BranchGoals {
public:
    explicit BranchGoals(const Machine& machine) : machine_(machine), model_(machine.model()), result_{model_} {}

    InstrumentedModel run() && {
        const Model& written = model_.written();
        for (const Function& function : written.functions) {
            if (!function.hidden) {
                listDecisions({function.name, function.id, function.parameters}, function.body);
            }
        }
        for (const State& state : written.states) {
            for (const auto* action : {&state.entry, &state.exit}) {
                listDecisions({"state " + printName(state.name), state.id, parametersOf(written, kNoInput)}, *action);
            }
        }
        for (const Transition& transition : written.transitions) {
            const Owner owner{printName(transition.declaredName()), transition.id,
                              parametersOf(written, transition.input)};
            if (transition.guard) {
                listDecisions(owner, *transition.guard);
            }
            listDecisions(owner, transition.action);
        }
        addWatches();
        return std::move(result_);
    }

private:
    struct Owner {
        std::string name;
        ElementId element = 0;
        const std::vector<Field>& parameters;
    };

    static std::pair<std::size_t, std::size_t> keyOf(const Expr& condition) {
        return {condition.span.begin, condition.span.end};
    }

    void addGoals(const Owner& owner, const Expr& condition) {
        if (condition.span.empty() || !firstGoals_.try_emplace(keyOf(condition), result_.goals.size()).second) {
            return;
        }
        std::string name =
            fmt::format("{} if ({})", owner.name, printExpression(model_.written(), condition, owner.parameters));
        if (const int use = ++uses_[name]; use > 1) {
            name += fmt::format(" #{}", use);
        }
        for (const bool holds : {true, false}) {
            result_.add({.name = fmt::format("{} {}", name, holds),
                         .element = owner.element,
                         .ifInfeasible = fmt::format("it is never {} where it is executed", holds)});
        }
    }

    void listDecisions(const Owner& owner, const Expr& whole) {
        forEachNode(whole, [&](const Expr& node) {
            // The parts of one that the compiler made do not follow one another in the text.
            if (node.kind == Expr::Kind::Conditional && node.span.end > node.operands[0].span.end &&
                node.operands[1].span.begin >= node.operands[0].span.end &&
                node.operands[2].span.begin >= node.operands[1].span.end) {
                addGoals(owner, node.operands[0]);
            }
        });
    }

    void listDecisions(const Owner& owner, const std::vector<Statement>& statements, bool isMade = false) {
        for (const Statement& statement : statements) {
            // What the compiler makes of a list's statement has the user's operands inside.
            std::ranges::for_each(statement.operands, [&](const Expr& operand) { listDecisions(owner, operand); });
            if (statement.kind == Statement::Kind::If && !isMade && !statement.generated &&
                statement.spelling.empty()) {
                addGoals(owner, statement.operands[0]);
            }
            for (const auto* arm : {&statement.then, &statement.otherwise}) {
                listDecisions(owner, *arm, isMade || !statement.spelling.empty());
            }
        }
    }

    // Stand-ins are of no use here, since what fires beside a transition may change what its action reads.
    std::vector<Expr> whenTried(int index) const {
        const Transition& transition = model_.transitions[index];
        if (!transition.hidden && machine_.asTried(index) == index) {
            return conditionsToBeTried(machine_, index);
        }
        std::vector<Expr> conditions;
        for (const int other : machine_.leaving(transition.source)) {
            if (other < index && model_.transitions[other].input == transition.input) {
                conditions.push_back(formulas::hasTruthValue(false, guardOf(model_.transitions[other])));
            }
        }
        return conditions;
    }

    void addWatches() {
        const Transition* transition = nullptr;
        ActionUnfolder unfolder(
            model_, [&](const Expr& condition) { return firstGoals_.contains(keyOf(condition)); },
            [&](const Expr& written, std::vector<Expr> way, const Expr& condition) {
                way.emplace_back();
                for (const bool holds : {true, false}) {
                    way.back() = formulas::hasTruthValue(holds, condition);
                    const ReachTarget watch = result_.watch(*transition, formulas::allOf(way));
                    result_.goals[firstGoals_.at(keyOf(written)) + (holds ? 0 : 1)].reachTargets.push_back(watch);
                }
            });
        for (int t = 0; t < std::ssize(model_.transitions) && !firstGoals_.empty(); ++t) {
            if (transition = &model_.transitions[t]; !transition->isStandIn && unfolder.hasWanted(*transition)) {
                unfolder.unfold(*transition, whenTried(t));
            }
        }
    }

    const Machine& machine_;
    const Model& model_;
    InstrumentedModel result_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> firstGoals_; ///< by the condition's place in the source
    std::map<std::string, int> uses_;
};

} // namespace

template <>
CriterionDescription describeCriterion<Criterion::Branches>() {
    return {"branches", QT_TRANSLATE_NOOP("Criterion", "Branches"),
            QT_TRANSLATE_NOOP("Criterion", "Each decision in an action or a function goes both ways"),
            [](const Machine& machine) { return BranchGoals(machine).run(); }};
}

} // namespace pathfront::inline generate
