#include "core/analysis/firing_conditions.h"
#include "core/generate/suites/action_unfolding.h"
#include "core/generate/suites/criteria.h"
#include "core/model/building.h"
#include "core/model/input_error.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <QtGlobal>

#include <fmt/format.h>

// This makes the goals of the textbook branch criterion: each `if` and each `?:` that the user wrote goes both ways. A
// decision may be executed in many places, as one in a function, a loop or an entry action is, and any of them will do.
// Its goals are conditions on the values before the step. Where those grow large, the copy of the model notes each
// outcome in a ghost variable instead, which guides a search less well.

namespace pathfront::inline generate {
namespace {

class BranchGoals {
public:
    explicit BranchGoals(const Machine& machine) : machine_(machine), model_(machine.model()), result_{model_} {}

    InstrumentedModel run() && {
        const Model& written = model_.written();
        for (const Function& function : written.functions) {
            if (hasWrittenBody(function)) {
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
            if (isProcedureBody(statement)) {
                const Function& procedure = model_.functions[statement.output];
                listDecisions({procedure.name, procedure.id, procedure.parameters}, statement.then);
                continue;
            }
            // What the compiler makes of a list's statement has the user's operands inside.
            std::ranges::for_each(statement.operands, [&](const Expr& operand) { listDecisions(owner, operand); });
            if (statement.kind == Statement::Kind::If && !isMade && !statement.generated &&
                statement.spelling.empty()) {
                addGoals(owner, statement.operands[0]);
            }
            for (const auto* arm : {&statement.then, &statement.otherwise}) {
                listDecisions(owner, *arm, isMade || isCollectionChange(statement));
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

    void addTarget(std::size_t goal, ReachTarget target) { result_.goals[goal].reachTargets.push_back(target); }

    /// False if the conditions grow too large.
    bool watchBefore(const Transition& transition, int index) {
        bool repeats = false;
        forEachStatement(transition.action,
                         [&](const Statement& each) { repeats = repeats || each.form == Statement::Form::Loop; });

        // Each round has watches of its own, and all are tried at each step.
        constexpr int kMostNodesOfALoop = 2000;
        int nodes = 0;
        std::vector<std::pair<std::size_t, Expr>> watches;
        visit_ = [&](const Expr& written, std::vector<Expr> way, const Expr& condition) {
            way.emplace_back();
            for (const bool holds : {true, false}) {
                way.back() = formulas::hasTruthValue(holds, condition);
                watches.emplace_back(firstGoals_.at(keyOf(written)) + (holds ? 0 : 1), formulas::allOf(way));
                forEachNode(watches.back().second, [&](const Expr& /*node*/) { ++nodes; });
            }
        };
        if (!unfolder_.unfold(transition, whenTried(index)) || (repeats && nodes > kMostNodesOfALoop)) {
            return false;
        }
        for (auto& [goal, condition] : watches) {
            addTarget(goal, result_.watch(transition, std::move(condition)));
        }
        return true;
    }

    Statement noting(std::size_t goal, int state) {
        if (!ghosts_.contains(goal)) {
            ghosts_.emplace(goal, formulas::addHidden(result_.model, "ghost", basicType(Type::Kind::Bool)));
        }
        arrivals_.emplace(goal, model_.isChart() ? model_.restState : state);
        return formulas::assigning(ghosts_.at(goal), formulas::truth(true));
    }

    void noteOutcomes(std::vector<Statement>& block, int state) {
        for (Statement& statement : std::exchange(block, {})) {
            visit_ = [&](const Expr& written, const std::vector<Expr>& way, const Expr& condition) {
                const std::size_t goal = firstGoals_.at(keyOf(written));
                block.push_back(
                    formulas::onlyIf(formulas::allOf(way),
                                     {formulas::onlyIf(condition, {noting(goal, state)}, {noting(goal + 1, state)})}));
            };
            if (!unfolder_.unfold({.action = {{.kind = statement.kind, .operands = statement.operands}}}, {})) {
                throw InputError("an expression does too much before one of its branches for that to be a goal");
            }
            noteOutcomes(statement.then, state);
            noteOutcomes(statement.otherwise, state);
            block.push_back(std::move(statement));
        }
    }

    void addWatches() {
        for (int t = 0; t < std::ssize(model_.transitions) && !firstGoals_.empty(); ++t) {
            const Transition& transition = model_.transitions[t];
            if (!transition.isStandIn && unfolder_.hasWanted(transition) && !watchBefore(transition, t)) {
                Transition guardAlone = transition;
                guardAlone.action.clear();
                if (!watchBefore(guardAlone, t)) {
                    throw InputError("a guard does too much before one of its branches for that to be a goal");
                }
                noteOutcomes(result_.model.transitions[t].action, transition.target);
            }
        }

        // A ghost is forgotten with the next input, so that it adds few configurations.
        for (Transition& transition : result_.model.transitions) {
            for (const auto& [goal, ghost] : ghosts_) {
                transition.action.insert(transition.action.begin(), transition.input != kNoInput ? 1 : 0,
                                         formulas::clearing(ghost));
            }
        }
        for (const auto& [goal, state] : arrivals_) {
            addTarget(goal, result_.watchOnArrival(state, ghosts_.at(goal)));
        }
    }

    const Machine& machine_;
    const Model& model_;
    InstrumentedModel result_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> firstGoals_; ///< by the condition's place in the source
    std::map<std::string, int> uses_;
    ActionUnfolder::Visit visit_;
    ActionUnfolder unfolder_{model_, [this](const Expr& condition) { return firstGoals_.contains(keyOf(condition)); },
                             [this](const Expr& written, const std::vector<Expr>& way, const Expr& condition) {
                                 visit_(written, way, condition);
                             }};
    std::map<std::size_t, Expr> ghosts_;             ///< by goal
    std::set<std::pair<std::size_t, int>> arrivals_; ///< goals, and the states in which their ghosts are looked at
};

} // namespace

template <>
CriterionDescription describeCriterion<Criterion::Branches>() {
    return {"branches", QT_TRANSLATE_NOOP("Criterion", "Branches"),
            QT_TRANSLATE_NOOP("Criterion", "Each decision in an action or a function goes both ways"),
            [](const Machine& machine) { return BranchGoals(machine).run(); }};
}

} // namespace pathfront::inline generate
