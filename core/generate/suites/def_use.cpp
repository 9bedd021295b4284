#include "core/analysis/effects.h"
#include "core/analysis/firing_conditions.h"
#include "core/explore/systems.h"
#include "core/generate/suites/criteria.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include "core/model/traversal.h"
#include <algorithm>

// This makes the goals of the textbook def-use criterion: one for each transition that writes a variable and each that
// may read that value. The pairs come from a breadth-first search from each writer, which stops where the variable is
// surely written again. That takes O(writes * transitions) time, and InstrumentedModel::kMostGoals limits the goals.

namespace pathfront::inline generate {
namespace {

bool alwaysWrites(const std::vector<Statement>& block, int variable) {
    return std::ranges::any_of(block, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::Assign
                   ? statement.operands[0].root().index == variable
                   : alwaysWrites(statement.then, variable) && alwaysWrites(statement.otherwise, variable);
    });
}

/// Gives each variable of a pair a ghost variable, a hidden one that holds the number of the last transition that wrote
/// to it.
class DefUseGoals {
public:
    explicit DefUseGoals(const Machine& machine)
        : machine_(machine), model_(machine.model()), effects_(declaredEffectsOf(model_)), result_{model_},
          ghosts_(model_.variables.size()) {}

    InstrumentedModel run() && {
        for (int writer = 0; writer < std::ssize(effects_); ++writer) {
            for (const int variable : effects_[writer].writes) {
                for (const int reader : readersAfter(writer, variable)) {
                    addGoal(variable, writer, reader);
                }
            }
        }
        for (int writer = 0; writer < std::ssize(effects_); ++writer) {
            sign(result_.model.transitions[writer].action, writer);
        }
        return std::move(result_);
    }

private:
    std::vector<int> readersAfter(int writer, int variable) const {
        const auto overwrites = [&](int t) { return alwaysWrites(model_.transitions[t].action, variable); };
        Explorer explorer(StateSystem{machine_, model_.transitions[writer].target, overwrites});
        std::vector<int> readers;
        for (const auto& visit : explorer.visitAll()) {
            std::ranges::copy_if(machine_.leaving(visit.node), std::back_inserter(readers), [&](int t) {
                return !model_.transitions[t].hidden && std::ranges::binary_search(effects_[t].reads, variable);
            });
        }
        std::ranges::sort(readers);
        return readers;
    }

    void addGoal(int variable, int writer, int reader) {
        const Transition& use = model_.transitions[reader];
        std::vector<Expr> conditions = conditionsBesideGuard(machine_, reader);
        if (const Expr* literal = literalWritten(variable, writer)) {
            // It follows from the ghost variable, but only this way can ranges see that the guard contradicts it.
            conditions.insert(conditions.begin(),
                              formulas::binary(Operator::Equal, formulas::variable(model_, variable), *literal));
        }
        conditions.insert(conditions.begin(), formulas::binary(Operator::Equal, ghostOf(variable), signature(writer)));
        conditions.push_back(guardOf(use));
        const std::string& name = model_.variables[variable].name;
        const std::string from = printName(model_.transitions[writer].name);
        const std::string to = printName(use.name);
        result_.add({.name = fmt::format("{} from {} to {}", name, from, to),
                     .element = use.id,
                     .reachTargets = {result_.watch(use, formulas::allOf(conditions))},
                     .ifInfeasible = fmt::format("{} can never fire while {} was the last to set {}", to, from, name)});
    }

    const Expr* literalWritten(int variable, int writer) const {
        std::vector<const Expr*> sources;
        forEachStatement(model_.transitions[writer].action, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Assign && statement.operands[0].root().index == variable) {
                sources.push_back(&statement.operands[1]);
            }
        });
        const bool isPlain = sources.size() == 1 && model_.variables[variable].type->isScalar();
        return isPlain && sources.front()->kind == Expr::Kind::Literal ? sources.front() : nullptr;
    }

    static Expr signature(int writer) { return formulas::intLiteral(writer + 1); }

    const Expr& ghostOf(int variable) {
        std::optional<Expr>& ghost = ghosts_[variable];
        if (!ghost) {
            ghost = formulas::addHidden(result_.model, "writer of " + model_.variables[variable].name);
        }
        return *ghost;
    }

    void sign(std::vector<Statement>& block, int writer) const {
        std::vector<Statement> signatures;
        for (Statement& statement : block) {
            sign(statement.then, writer);
            sign(statement.otherwise, writer);
            if (statement.kind != Statement::Kind::Assign) {
                continue;
            }
            if (const std::optional<Expr>& ghost = ghosts_[statement.operands[0].root().index]) {
                signatures.push_back({.span = statement.span, .operands = {*ghost, signature(writer)}});
            }
        }
        std::ranges::move(signatures, std::back_inserter(block));
    }

    const Machine& machine_;
    const Model& model_;
    std::vector<Effects> effects_;
    InstrumentedModel result_;
    std::vector<std::optional<Expr>> ghosts_;
};

} // namespace

template <>
CriterionDescription describeCriterion<Criterion::DefUse>() {
    return {"def-use", QT_TRANSLATE_NOOP("Criterion", "Def-use pairs"),
            QT_TRANSLATE_NOOP("Criterion", "Every assignment reaches each place that reads it"),
            [](const Machine& machine) { return DefUseGoals(machine).run(); }};
}

} // namespace pathfront::inline generate
