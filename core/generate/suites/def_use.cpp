#include "core/analysis/effects.h"
#include "core/analysis/firing_conditions.h"
#include "core/explore/systems.h"
#include "core/generate/suites/criteria.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include "core/analysis/dependence/dependence.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"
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
                   : alwaysWrites(statement.then, variable) &&
                         (alwaysRuns(statement) || alwaysWrites(statement.otherwise, variable));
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
        if (model_.isChart()) {
            readers_.resize(effects_.size());
            for (const auto& [writer, reader] : Dependence(model_, ControlKind::Nticd).dataEdges()) {
                readers_[writer].push_back(reader);
            }
        }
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
        signWhatFiresTogether();
        addRereadGoals(machine_, result_);
        return std::move(result_);
    }

private:
    /// Hidden transitions store the parameters of those that fire together, and run their exits and entries.
    void signWhatFiresTogether() {
        for (Transition& transition : result_.model.transitions) {
            for (Statement& statement : transition.action) {
                if (transition.hidden && statement.kind == Statement::Kind::If &&
                    statement.operands[0].role == Expr::Role::Chosen) {
                    sign(statement.then, statement.operands[0].index);
                }
                if (const auto* ghost = transition.isStandIn && statement.storesParameter
                                            ? &ghosts_[statement.operands[0].index]
                                            : nullptr;
                    ghost != nullptr && *ghost) {
                    std::vector<Statement>& own = result_.model.transitions[transition.standsFor].action;
                    own.insert(own.begin(), formulas::assigning(**ghost, signature(transition.standsFor)));
                }
            }
        }
    }

    std::vector<int> readersAfter(int writer, int variable) const {
        if (model_.isChart()) {
            std::vector<int> readers = readers_[writer];
            std::erase_if(readers, [&](int t) { return !std::ranges::binary_search(effects_[t].reads, variable); });
            return readers;
        }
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

    /// Whether it fires together with others, and reads a variable only once their exits and earlier actions have run.
    bool readsLate(int reader, int variable) const {
        if (machine_.asTried(reader) == reader) {
            return false;
        }
        const Transition& written = model_.transitions[reader].written();
        Transition early{.guard = model_.transitions[machine_.asTried(reader)].guard};
        for (const int state : statesExitedBy(model_, written)) {
            formulas::append(early.action, model_.written().states[state].exit);
        }
        return !std::ranges::binary_search(effectsOf(model_, early).reads, variable);
    }

    std::vector<Expr> conditionsToActNext(int reader) const {
        std::vector<Expr> conditions;
        for (const int other : machine_.leaving(model_.transitions[reader].source)) {
            if (other < reader) {
                conditions.push_back(formulas::hasTruthValue(false, guardOf(model_.transitions[other])));
            }
        }
        return conditions;
    }

    void addGoal(int variable, int writer, int reader) {
        const bool isLate = readsLate(reader, variable);
        const Transition& use = model_.transitions[isLate ? reader : machine_.asTried(reader)];
        std::vector<Expr> conditions = isLate ? conditionsToActNext(reader) : conditionsBesideGuard(machine_, reader);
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
        forEachStatement(model_.transitions[machine_.asTried(writer)].action, [&](const Statement& statement) {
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
            if (statement.kind != Statement::Kind::Assign ||
                statement.operands[0].root().index >= std::ssize(ghosts_)) {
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
    std::vector<std::vector<int>> readers_; ///< of a statechart, by writer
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
