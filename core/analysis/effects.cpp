#include "core/analysis/effects.h"

#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace pathfront::inline analysis {
namespace {

class EffectFinder {
public:
    explicit EffectFinder(const Model& model) : model_(model) {}

    Effects of(const Transition& transition) && {
        if (transition.guard) {
            read(*transition.guard);
        }
        const std::set<int> overwrites = visitBlock(transition.action);
        return {
            {reads_.begin(), reads_.end()}, {writes_.begin(), writes_.end()}, {overwrites.begin(), overwrites.end()}};
    }

private:
    void read(const Expr& expr) {
        // limits::kExpandedNodes bounds how often the body of a function is gone through.
        forEachVariable(model_, expr, [&](int variable) {
            if (!overwritten_.contains(variable)) {
                reads_.insert(variable);
            }
        });
    }

    void write(const Expr& place) {
        if (place.kind == Expr::Kind::Variable) {
            writes_.insert(place.index);
            return;
        }
        if (place.kind == Expr::Kind::Element) {
            read(place.operands[1]);
        }
        write(place.operands[0]);
    }

    /// The variables that a statement surely overwrites.
    std::vector<int> visit(const Statement& statement) {
        if (statement.kind == Statement::Kind::Assign) {
            const Expr& place = statement.operands[0];
            read(statement.operands[1]);
            write(place);
            return place.kind == Expr::Kind::Variable ? std::vector{place.index} : std::vector<int>();
        }
        for (const Expr& operand : statement.operands) {
            read(operand);
        }
        if (statement.form != Statement::Form::Plain && alwaysRuns(statement)) {
            const std::set<int> all = visitBlock(statement.then);
            return {all.begin(), all.end()};
        }
        std::vector<int> both;
        std::ranges::set_intersection(visitBlock(statement.then), visitBlock(statement.otherwise),
                                      std::back_inserter(both));
        return both;
    }

    /// The variables that a block is the first to surely overwrite. Leaves overwritten_ as it was.
    std::set<int> visitBlock(const std::vector<Statement>& block) {
        std::set<int> added;
        for (const Statement& statement : block) {
            for (const int variable : visit(statement)) {
                if (overwritten_.insert(variable).second) {
                    added.insert(variable);
                }
            }
        }
        for (const int variable : added) {
            overwritten_.erase(variable);
        }
        return added;
    }

    const Model& model_;
    std::set<int> reads_;
    std::set<int> writes_;
    std::set<int> overwritten_; ///< on every way to the statement being visited
};

} // namespace

Effects effectsOf(const Model& model, const Transition& transition) {
    return EffectFinder(model).of(transition);
}

std::vector<int> variablesReadBy(const Model& model, const Expr& condition) {
    return effectsOf(model, Transition{.guard = condition}).reads;
}

std::vector<Effects> effectsOf(const Model& model) {
    std::vector<Effects> effects;
    effects.reserve(model.transitions.size());
    for (const Transition& transition : model.transitions) {
        effects.push_back(effectsOf(model, transition));
    }
    return effects;
}

std::vector<Effects> declaredEffectsOf(const Model& model) {
    std::vector<Effects> effects = effectsOf(model);
    for (std::size_t t = 0; t < effects.size(); ++t) {
        if (model.transitions[t].isStandIn) {
            effects[model.transitions[t].standsFor] = std::move(effects[t]);
        }
    }
    effects.resize(model.declaredTransitions());
    for (Effects& each : effects) {
        for (std::vector<int>* variables : {&each.reads, &each.writes, &each.overwrites}) {
            std::erase_if(*variables, [&](int variable) { return model.variables[variable].hidden; });
        }
    }
    return effects;
}

} // namespace pathfront::inline analysis
