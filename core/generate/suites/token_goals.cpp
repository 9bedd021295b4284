#include "core/analysis/firing_conditions.h"
#include "core/generate/suites/criteria.h"
#include "core/model/placeholders.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

// This makes the goals for tokens, by rules of our own. A transition that takes a token is offered one that was never
// issued, a current one, and stale ones that a variable has given up. A transition that gives a new token must also
// give one after an earlier one. The goals grow with the transitions, times the variables that hold tokens, times at
// most kMostEnders ways to give one up, and InstrumentedModel::kMostGoals limits them.

namespace pathfront::inline generate {
namespace {

constexpr std::size_t kMostTokensHeld = 32; ///< in one variable, since each is compared with each
constexpr std::size_t kMostEnders = 8;      ///< of one variable's tokens that get goals of their own

Expr tokenLiteral(std::int64_t number) {
    return {.type = tokenType(), .value = {number}};
}

Expr sameToken(const Expr& a, const Expr& b) {
    return formulas::binary(Operator::Equal, a, b);
}

void addTokensIn(const Expr& whole, std::vector<Expr>& tokens) {
    if (whole.type->isToken()) {
        tokens.push_back(whole);
    }
    for (int i = 0; i < std::ssize(whole.type->fields); ++i) {
        addTokensIn(formulas::fieldOf(whole, i), tokens);
    }
    for (int i = 0; i < std::min<int>(whole.type->length, kMostTokensHeld + 1); ++i) {
        addTokensIn(formulas::elementOf(whole, formulas::intLiteral(i)), tokens);
    }
}

std::vector<Expr> tokensIn(const Expr& whole) {
    std::vector<Expr> tokens;
    addTokensIn(whole, tokens);
    return tokens;
}

Expr isHeldIn(const Expr& token, const Expr& holder) {
    std::vector<Expr> places;
    for (const Expr& held : tokensIn(holder)) {
        places.push_back(sameToken(token, held));
    }
    return formulas::anyOf(places);
}

/// Follows `let id = new token` through the statements of an action in order, also into procedures.
class NewLocals {
public:
    bool isNew(const Expr& expr) const {
        return expr.role == Expr::Role::Fresh || (expr.kind == Expr::Kind::Variable && locals_.contains(expr.index));
    }

    void note(const Statement& statement) {
        if (statement.form == Statement::Form::Let && isNew(statement.operands[1])) {
            locals_.insert(statement.operands[0].index);
        } else if (statement.kind == Statement::Kind::Assign) {
            locals_.erase(statement.operands[0].root().index);
        }
    }

private:
    std::set<int> locals_;
};

/// A `push`, a new key, or a change to another field, leaves the variable all the tokens that it had.
bool mayDropAToken(const std::vector<Statement>& block, int variable) {
    NewLocals locals;
    bool may = false;
    forEachStatement(block, [&](const Statement& statement) {
        locals.note(statement);
        if (statement.kind != Statement::Kind::Assign || statement.operands[0].root().index != variable) {
            return;
        }
        const Expr& place = statement.operands[0];
        may = may || (place.role == Expr::Role::Inserted ? holdsToken(*place.type->fields[kEntryValue].type) &&
                                                               !locals.isNew(statement.operands[1].operands[kEntryKey])
                                                         : place.role != Expr::Role::Pushed && holdsToken(*place.type));
    });
    return may;
}

bool samePlace(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.index == b.index && a.value == b.value &&
           std::ranges::equal(a.operands, b.operands, samePlace);
}

bool mentions(const Expr& expr, const Expr& place) {
    return samePlace(expr, place) ||
           std::ranges::any_of(expr.operands, [&](const Expr& e) { return mentions(e, place); });
}

/// A guard as it would be if the token matched all that it is compared with, or nothing.
Expr assuming(bool matches, const Expr& token, Expr guard) {
    if (!guard.isLogical()) {
        return mentions(guard, token) ? formulas::truth(matches != guard.is(Operator::NotEqual)) : guard;
    }
    for (Expr& operand : guard.operands) {
        operand = assuming(matches, token, std::move(operand));
    }
    return guard;
}

/// Judging by its literals alone.
bool canComeOut(bool wanted, const Expr& guard) {
    if (!guard.isLogical()) {
        return guard.kind != Expr::Kind::Literal || guard.value == Value{wanted};
    }
    if (guard.is(Operator::Not)) {
        return canComeOut(!wanted, guard.operands[0]);
    }
    const auto can = [&](const Expr& side) { return canComeOut(wanted, side); };
    return guard.is(Operator::And) == wanted ? std::ranges::all_of(guard.operands, can)
                                             : std::ranges::any_of(guard.operands, can);
}

/// Each variable that an input's token is compared with gets two ghost variables, which are hidden ones added for the
/// goals: the last token that it gave up, and the transition in which it did.
class TokenGoals {
public:
    TokenGoals(const Machine& machine, InstrumentedModel& result)
        : machine_(machine), model_(machine.model()), result_(result), transitionsByInput_(model_.inputs.size()) {}

    void run() {
        for (int t = 0; t < model_.declaredTransitions(); ++t) {
            if (const int input = model_.transitions[machine_.asTried(t)].input; input != kNoInput) {
                transitionsByInput_[input].push_back(machine_.asTried(t));
            }
        }
        for (int input = 0; input < std::ssize(transitionsByInput_); ++input) {
            const std::vector<Field>& parameters = model_.inputs[input].parameters;
            for (int p = 0; p < std::ssize(parameters); ++p) {
                const Expr parameter{.kind = Expr::Kind::Parameter, .type = parameters[p].type, .index = p};
                for (const Expr& token : holdsList(*parameter.type) ? std::vector<Expr>() : tokensIn(parameter)) {
                    const std::set<int> holders = holdersFor(input, token);
                    std::ranges::for_each(transitionsByInput_[input], [&](int t) { addGoals(t, token, holders); });
                }
            }
        }
    }

private:
    struct GhostVariables {
        Expr stale;
        Expr ender; ///< a place in `enders`, from 1
        std::vector<int> enders;
    };

    void addHolders(const Expr& condition, const Expr& token, std::set<int>& holders) const {
        forEachCondition(condition, [&](const Expr& atom) {
            forEachVariable(model_, atom, [&](int variable) {
                const std::size_t held =
                    mentions(atom, token) ? tokensIn(formulas::variable(model_, variable)).size() : 0;
                if (held > 0 && held <= kMostTokensHeld && !model_.variables[variable].isLocal) {
                    holders.insert(variable);
                }
            });
        });
    }

    void addHolders(const std::vector<Statement>& block, const Expr& token, std::set<int>& holders) const {
        for (const Statement& statement : block) {
            if (statement.form == Statement::Form::Let && samePlace(statement.operands[1], token)) {
                const std::span rest(&statement + 1, block.data() + block.size());
                addHolders({rest.begin(), rest.end()}, statement.operands[0], holders);
            }
            std::ranges::for_each(statement.operands, [&](const Expr& e) { addHolders(e, token, holders); });
            addHolders(statement.then, token, holders);
            addHolders(statement.otherwise, token, holders);
        }
    }

    std::set<int> holdersFor(int input, const Expr& token) const {
        std::set<int> holders;
        for (const int t : transitionsByInput_[input]) {
            addHolders(guardOf(model_.transitions[t]), token, holders);
            addHolders(model_.transitions[t].action, token, holders);
        }
        return holders;
    }

    Expr addGhost(const TypeRef& type) { return formulas::addHidden(result_.model, "ghost", type); }

    const GhostVariables& ghostsOf(int variable) {
        if (const auto known = ghosts_.find(variable); known != ghosts_.end()) {
            return known->second;
        }
        const Expr holder = formulas::variable(model_, variable);
        const Expr before = addGhost(holder.type);
        GhostVariables ghosts{addGhost(tokenType()), addGhost(basicType(Type::Kind::Int)), {}};
        for (int t = 0; t < model_.declaredTransitions(); ++t) {
            if (!mayDropAToken(model_.transitions[t].action, variable)) {
                continue;
            }
            ghosts.enders.push_back(t);
            std::vector<Statement>& action = result_.model.transitions[t].action;
            action.insert(action.begin(), formulas::assigning(before, holder));
            for (const Expr& old : tokensIn(before)) {
                const Expr kept =
                    formulas::binary(Operator::Or, sameToken(old, tokenLiteral(kNoToken)), isHeldIn(old, holder));
                action.push_back(
                    {.kind = Statement::Kind::If,
                     .operands = {formulas::hasTruthValue(false, kept)},
                     .then = {formulas::assigning(ghosts.stale, old),
                              formulas::assigning(ghosts.ender, formulas::intLiteral(std::ssize(ghosts.enders)))},
                     .generated = true});
            }
        }
        return ghosts_.emplace(variable, std::move(ghosts)).first->second;
    }

    // A transition that needs the right token is offered the others with all else in order, so that nothing masks them.
    void addGoals(int index, const Expr& token, const std::set<int>& holders) {
        const Transition& transition = model_.transitions[index];
        std::vector<Expr> parts = conditionsToBeTried(machine_, index);
        parts.push_back(guardOf(transition));
        const Expr fires = formulas::allOf(parts);
        const Expr ifRight = assuming(true, token, fires);
        const bool refuses = !canComeOut(true, assuming(false, token, fires));
        const Expr offered =
            refuses ? formulas::binary(Operator::And, ifRight, formulas::hasTruthValue(false, fires)) : fires;
        const std::string name = printExpression(model_, token, parametersOf(model_, transition.input));
        const auto add = [&](bool right, const std::string& kind, const Expr& is) {
            result_.add({.name = fmt::format("{} {} {} {}", printName(transition.name),
                                             refuses && !right ? "refuses" : "with", name, kind),
                         .element = transition.id,
                         .reachTargets = {result_.watch(transition,
                                                        formulas::binary(Operator::And, is, right ? fires : offered))},
                         .ifInfeasible = "no sequence of inputs brings such a token here"});
        };
        add(false, "never issued", sameToken(token, tokenLiteral(kNeverIssued)));
        for (const int holder : holders) {
            const std::string where = holders.size() > 1 ? " in " + model_.variables[holder].name : "";
            if (canComeOut(true, ifRight)) {
                add(true, "current" + where, isHeldIn(token, formulas::variable(model_, holder)));
            }
            const GhostVariables& ghosts = ghostsOf(holder);
            if (ghosts.enders.size() > kMostEnders) {
                add(false, "stale" + where, sameToken(token, ghosts.stale));
                continue;
            }
            for (int i = 0; i < std::ssize(ghosts.enders); ++i) {
                add(false, fmt::format("stale{} after {}", where, printName(model_.transitions[ghosts.enders[i]].name)),
                    formulas::binary(Operator::And,
                                     formulas::binary(Operator::Equal, ghosts.ender, formulas::intLiteral(i + 1)),
                                     sameToken(token, ghosts.stale)));
            }
        }
    }

    const Machine& machine_;
    const Model& model_;
    InstrumentedModel& result_;
    std::vector<std::vector<int>> transitionsByInput_; ///< by input
    std::map<int, GhostVariables> ghosts_;             ///< by variable
};

/// A system that repeats an id shows it only when it gives a second. Each place in an output that has new tokens gets a
/// ghost variable: the last one given there.
class NewTokenGoals {
public:
    NewTokenGoals(const Machine& machine, InstrumentedModel& result)
        : machine_(machine), model_(machine.model()), result_(result) {}

    void run() {
        for (int t = 0; t < model_.declaredTransitions(); ++t) {
            std::set<std::string> places;
            addGoals(machine_.asTried(t), model_.transitions[machine_.asTried(t)].action, places);
        }
        for (Transition& transition : result_.model.transitions) {
            keepGhosts(transition.action);
        }
    }

private:
    struct NewToken {
        Expr value;
        std::string place;
        bool reusable = false;
    };

    void addGoals(int transition, const std::vector<Statement>& block, std::set<std::string>& places) {
        for (const Statement& statement : block) {
            newLocals_.note(statement);
            if (alwaysRuns(statement)) {
                addGoals(transition, statement.then, places);
            }
            for (const NewToken& token : newTokensOf(statement)) {
                if (places.insert(token.place).second) {
                    addGoal(transition, token);
                }
            }
        }
    }

    void addNewTokens(const NewToken& whole, std::vector<NewToken>& tokens) const {
        const Expr& expr = whole.value;
        if (newLocals_.isNew(expr)) {
            tokens.push_back(whole);
        }
        for (std::size_t i = 0; expr.kind == Expr::Kind::Aggregate && i < expr.operands.size(); ++i) {
            const Field* field = expr.type->element || expr.type->isList() ? nullptr : &expr.type->fields[i];
            addNewTokens({expr.operands[i], whole.place + (field != nullptr ? "." + field->name : ""),
                          whole.reusable || (field != nullptr && field->reusable)},
                         tokens);
        }
    }

    std::vector<NewToken> newTokensOf(const Statement& statement) const {
        std::vector<NewToken> tokens;
        for (std::size_t i = 0; statement.kind == Statement::Kind::Emit && i < statement.operands.size(); ++i) {
            const Signal& output = model_.outputs[statement.output];
            const Field& parameter = output.parameters[i];
            addNewTokens({statement.operands[i], printName(output.name) + "." + parameter.name, parameter.reusable},
                         tokens);
        }
        return tokens;
    }

    const Expr& ghostOf(const NewToken& token) {
        if (!ghosts_.contains(token.place)) {
            ghosts_.emplace(token.place, formulas::addHidden(result_.model, "ghost", tokenType()));
        }
        return ghosts_.at(token.place);
    }

    void keepGhosts(std::vector<Statement>& block) {
        for (Statement& statement : std::exchange(block, {})) {
            newLocals_.note(statement);
            keepGhosts(statement.then);
            keepGhosts(statement.otherwise);
            const std::vector<NewToken> tokens = newTokensOf(statement);
            block.push_back(std::move(statement));
            for (const NewToken& token : tokens) {
                block.push_back(formulas::assigning(ghostOf(token), token.value));
            }
        }
    }

    /// In a variable that the transition does not simply overwrite.
    Expr staysHeld(const Expr& token, const Transition& transition) const {
        std::vector<Expr> places;
        for (int v = 0; v < std::ssize(model_.variables); ++v) {
            const Expr holder = formulas::variable(model_, v);
            if (!model_.variables[v].isLocal && holdsToken(*holder.type) &&
                tokensIn(holder).size() <= kMostTokensHeld &&
                !(holder.type->isToken() && mayDropAToken(transition.action, v))) {
                places.push_back(isHeldIn(token, holder));
            }
        }
        return formulas::anyOf(places);
    }

    void addGoal(int index, const NewToken& token) {
        const Transition& transition = model_.transitions[index];
        const Expr& earlier = ghostOf(token);
        std::vector<Expr> parts = conditionsToBeTried(machine_, index);
        parts.push_back(guardOf(transition));
        parts.push_back(formulas::binary(Operator::NotEqual, earlier, tokenLiteral(kNoToken)));
        if (token.reusable) {
            parts.push_back(staysHeld(earlier, transition));
        }
        result_.add({.name = fmt::format("{} gives another {}", printName(transition.name), token.place),
                     .element = transition.id,
                     .reachTargets = {result_.watch(transition, formulas::allOf(parts))},
                     .ifInfeasible = "it never fires after a token that its own must differ from"});
    }

    const Machine& machine_;
    const Model& model_;
    InstrumentedModel& result_;
    std::map<std::string, Expr> ghosts_; ///< by place
    NewLocals newLocals_;
};

} // namespace

void addTokenGoals(const Machine& machine, InstrumentedModel& result) {
    if (machine.model().tokensIssued) {
        NewTokenGoals(machine, result).run();
    }
    if (machine.takesTokens()) {
        TokenGoals(machine, result).run();
    }
}

} // namespace pathfront::inline generate
