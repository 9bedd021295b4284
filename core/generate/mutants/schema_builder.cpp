#include "core/generate/mutants/schema_builder.h"

#include "core/generate/mutants/missed_resets.h"
#include "core/generate/mutants/mutation_operators.h"
#include "core/generate/mutants/shared_deadlines.h"
#include "core/generate/mutants/transition_changes.h"
#include "core/model/building.h"
#include "core/model/input_error.h"
#include "core/model/lowering.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <fmt/format.h>

#include <QScopedValueRollback>
#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace pathfront::inline generate {
namespace {

using formulas::binary;

void addCondition(Transition& transition, Expr condition) {
    transition.guard = binary(Operator::And, std::move(condition), transition.guard.value_or(formulas::truth(true)));
}

/// Puts the changes of functions and transitions beside what they replace, each behind a test of the selector.
class SchemaBuilder {
public:
    explicit SchemaBuilder(const Model& written)
        : model_(written), wrongTargets_(written), missedResets_(missedResetsIn(written)) {
        for (const Transition& transition : written.transitions) {
            if (transition.after > 0) {
                timedStates_.insert(transition.source);
            }
            noteProcedures(transition.action);
        }
        for (const State& state : written.states) {
            noteProcedures(state.entry);
            noteProcedures(state.exit);
        }
    }

    std::vector<Mutant> mutants;

    Function functionWithMutants(int index) {
        Function function = model_.functions[index];
        begin({.owner = function.name, .element = function.id, .function = index});
        if (const auto body = procedures_.find(index); body != procedures_.end()) {
            firstOfProcedure_[index] = count();
            Statement unused = *body->second;
            addMutantsToStatements(MutationOperators(model_, function.parameters), unused.then);
        }
        if (!hasWrittenBody(function)) {
            return function;
        }
        function.body =
            withMutants(function.body, MutationOperators(model_, function.parameters).changesOf(function.body));
        return function;
    }

    State stateWithMutants(int index) {
        State state = model_.states[index];
        const MutationOperators operators(model_, parametersOf(model_, kNoInput));
        begin({.owner = "state " + printName(state.name), .element = state.id, .state = index});
        for (std::vector<Statement>* action : {&state.entry, &state.exit}) {
            if (action->empty()) {
                continue;
            }
            const Span span{action->front().span.begin, action->back().span.end};
            addMutantsToStatements(operators, *action, action->size() > 1);
            note(Change<bool>{MutantKind::EntryOrExit,
                              action == &state.entry ? "without its entry action" : "without its exit action", span});
            *action = {formulas::onlyIf(selectorIs(Operator::NotEqual, count()), std::move(*action))};
        }
        for (const Transition& transition :
             timedStates_.contains(index) ? std::span(model_.transitions) : std::span<const Transition>()) {
            if (transition.source == index && (transition.delay || transition.isWithin)) {
                addMutantsToTime(operators, transition);
            }
        }
        return state;
    }

    /// Gives each time-out of the schema the time that stateWithMutants() has made for its deadline.
    void changeTimes(Model& schema) const {
        for (Transition& transition : schema.transitions) {
            if (const auto found = times_.find({transition.source, transition.after}); found != times_.end()) {
                transition.delay = found->second;
            }
        }
    }

    /// A copy for each change of its arrow, and then itself.
    void addTransitionWithMutants(int index, std::vector<Transition>& into) {
        Transition transition = model_.transitions[index];
        const MutationOperators operators(model_, parametersOf(model_, transition.input));
        begin({.owner = printName(transition.name), .element = transition.id, .transition = index});
        if (transition.guard) {
            transition.guard = guardWithMutants(operators, *transition.guard);
        }
        addMutantsToStatements(operators, transition.action);
        addMissedResets(index, transition.action);
        const int before = count();
        std::vector<TransitionChange> changes = wrongTargets_.changesOf(model_.transitions[index]);
        // A choice needs its ways out, and a time-out that is missing is a matter of timing.
        if (transition.after == 0 && model_.states[transition.source].kind == State::Kind::Plain) {
            changes.push_back({MutantKind::Missing, "is missing", transition.span, {}});
        }
        std::ranges::move(changesOfTiming(model_, model_.transitions[index], timedStates_.contains(transition.source)),
                          std::back_inserter(changes));
        std::ranges::move(changesOfHistory(model_, model_.transitions[index]), std::back_inserter(changes));
        for (auto& change : changes) {
            note(change);
            if (change.part) {
                mutants.back().target = change.part->target;
                addCondition(*change.part, selectorIs(Operator::Equal, count()));
                into.push_back(std::move(*change.part));
            }
        }
        addCondition(transition, formulas::hasTruthValue(false, chosenAfter(before)));
        into.push_back(std::move(transition));
    }

    /// Gives every copy of a procedure the mutants that functionWithMutants() has noted for it.
    void changeProceduresIn(std::vector<Statement>& statements) {
        for (Statement& statement : statements) {
            if (isProcedureBody(statement) && firstOfProcedure_.contains(statement.output)) {
                const QScopedValueRollback again(count_, firstOfProcedure_.at(statement.output));
                addMutantsToStatements(MutationOperators(model_, parametersOf(model_, kNoInput)), statement.then);
            }
            changeProceduresIn(statement.then);
            changeProceduresIn(statement.otherwise);
        }
    }

    /// Lets each transition of the schema leave out the resets that its mutants miss, and forget that on leaving the
    /// state. `originals` says where each of the model's transitions is.
    void skipMissedResets(Model& schema, std::span<const std::size_t> originals) const {
        std::map<int, std::vector<std::pair<MissedReset, int>>> bySource;
        for (const auto& each : skipped_) {
            bySource[model_.transitions[each.first.transition].source].push_back(each);
        }
        for (int index = 0; index < std::ssize(originals); ++index) {
            Transition& transition = schema.transitions[originals[index]];
            const auto found = bySource.find(transition.source);
            if (found == bySource.end() || transition.source == transition.target) {
                continue;
            }
            std::vector<Expr> chosen;
            for (const auto& [reset, number] : found->second) {
                chosen.push_back(selectorIs(Operator::Equal, number));
                if (reset.transition == index) {
                    Statement& statement = transition.action[reset.statement];
                    statement = formulas::onlyIf(
                        formulas::hasTruthValue(false, binary(Operator::And, chosen.back(), missesReset())),
                        {std::move(statement)});
                }
            }
            transition.action.push_back(formulas::onlyIf(formulas::anyOf(chosen), {formulas::clearing(missesReset())}));
        }
    }

private:
    // A system may keep a `within` early, so only a later time is a mistake there.
    void addMutantsToTime(const MutationOperators& operators, const Transition& timeOut) {
        if (times_.contains({timeOut.source, timeOut.after})) {
            return;
        }
        const Expr time = timeOut.delay.value_or(formulas::intLiteral(timeOut.after));
        std::vector<Change<Expr>> changes = timeOut.isWithin ? std::vector<Change<Expr>>() : operators.changesOf(time);
        const std::string name = printName(timeOut.declaredName());
        for (Change<Expr>& change : changes) {
            change.words += " in the time of " + name;
        }
        changes.push_back({MutantKind::Timing, name + " times out 1ms late", timeOut.span,
                           binary(Operator::Add, time, formulas::intLiteral(1))});
        if (!timeOut.isWithin) {
            changes.push_back({MutantKind::Timing, name + " times out 1ms early", timeOut.span,
                               binary(Operator::Subtract, time, formulas::intLiteral(1))});
        }
        times_[{timeOut.source, timeOut.after}] = withMutants(time, std::move(changes));
    }

    /// The variable after the selector.
    Expr missesReset() const {
        return {.kind = Expr::Kind::Variable,
                .type = basicType(Type::Kind::Bool),
                .index = static_cast<int>(model_.variables.size()) + 1};
    }

    void addMissedResets(int index, std::vector<Statement>& action) {
        for (const MissedReset& reset : missedResets_[index]) {
            const Transition& next = model_.transitions[reset.transition];
            const std::string& name = model_.variables[next.action[reset.statement].operands[0].index].name;
            note(Change<bool>{MutantKind::Reset, fmt::format("then {} does not reset {}", printName(next.name), name),
                              model_.transitions[index].span});
            skipped_.emplace_back(reset, count());
            action.push_back(formulas::onlyIf(selectorIs(Operator::Equal, count()),
                                              {formulas::assigning(missesReset(), formulas::truth(true))}));
        }
    }

    void noteProcedures(const std::vector<Statement>& action) {
        forEachStatement(action, [&](const Statement& statement) {
            if (isProcedureBody(statement)) {
                procedures_.emplace(statement.output, &statement);
            }
        });
    }

    int count() const { return count_; }

    void begin(Mutant owner) { owner_ = std::move(owner); }

    template <typename Part>
    void note(const Change<Part>& change) {
        if (++count_ <= std::ssize(mutants)) {
            return;
        }
        Mutant& mutant = mutants.emplace_back(owner_);
        const int use = ++uses_[owner_.owner][change.words];
        mutant.kind = change.kind;
        mutant.change = use == 1 ? change.words : fmt::format("{} ({})", change.words, use);
        mutant.span = change.span;
    }

    Expr selectorIs(Operator comparison, int number) const {
        const TypeRef& whole = basicType(Type::Kind::Int);
        return binary(comparison,
                      {.kind = Expr::Kind::Variable, .type = whole, .index = static_cast<int>(model_.variables.size())},
                      formulas::intLiteral(number));
    }

    /// That the chosen mutant is one of those noted since there were so many.
    Expr chosenAfter(int before) const {
        return binary(Operator::And, selectorIs(Operator::Greater, before), selectorIs(Operator::LessEqual, count()));
    }

    static Expr either(Expr condition, Expr then, Expr otherwise) {
        Expr choice{.kind = Expr::Kind::Conditional, .type = then.type, .span = then.span};
        choice.operands.push_back(std::move(condition));
        choice.operands.push_back(std::move(then));
        choice.operands.push_back(std::move(otherwise));
        return choice;
    }

    static std::optional<Statement> either(Expr condition, std::optional<Statement> then,
                                           std::optional<Statement> otherwise) {
        Statement choice{.kind = Statement::Kind::If};
        choice.operands.push_back(std::move(condition));
        if (then) {
            choice.then.push_back(std::move(*then));
        }
        if (otherwise) {
            choice.otherwise.push_back(std::move(*otherwise));
        }
        return choice;
    }

    /// Notes some changes, and finds the chosen one among them by halving.
    template <typename Part>
    Part chosenOf(std::span<Change<Part>> changes) {
        if (changes.size() == 1) {
            note(changes.front());
            return std::move(changes.front().part);
        }
        Part first = chosenOf(changes.first(changes.size() / 2));
        Expr isFirst = selectorIs(Operator::LessEqual, count());
        return either(std::move(isFirst), std::move(first), chosenOf(changes.subspan(changes.size() / 2)));
    }

    Expr withMutants(const Expr& original, std::vector<Change<Expr>> changes) {
        if (changes.empty()) {
            return original;
        }
        const int before = count();
        Expr changed = chosenOf(std::span(changes));
        if (original.type->kind != Type::Kind::Bool) {
            return either(chosenAfter(before), std::move(changed), original);
        }
        // Value ranges learn from && and ||, but not from ?:.
        return binary(Operator::Or,
                      binary(Operator::And, formulas::hasTruthValue(false, chosenAfter(before)), original),
                      binary(Operator::And, chosenAfter(before), std::move(changed)));
    }

    Expr guardWithMutants(const MutationOperators& operators, const Expr& guard) {
        std::vector<Change<Expr>> changes = operators.changesOf(guard);
        if (!guard.is(Operator::And) || guard.role == Expr::Role::Active) {
            changes.push_back({MutantKind::Condition, "without the condition " + operators.print(guard), guard.span,
                               formulas::truth(true)});
        }
        return withMutants(guard, std::move(changes));
    }

    void addMutantsToBranch(const MutationOperators& operators, Statement& branch) {
        if (Expr& condition = branch.operands[0]; branch.form == Statement::Form::Plain) {
            std::vector<Change<Expr>> changes = operators.changesOf(condition);
            for (const bool fixed : {true, false}) {
                changes.push_back({MutantKind::Condition,
                                   fmt::format("if ({}) instead of if ({})", fixed, operators.print(condition)),
                                   condition.span, formulas::truth(fixed)});
            }
            condition = withMutants(condition, std::move(changes));
        }
        addMutantsToStatements(operators, branch.then);
        addMutantsToStatements(operators, branch.otherwise);
    }

    void addMutantsToRounds(const MutationOperators& operators, Statement& loop) {
        std::vector<Statement*> rounds;
        const int first = count();
        for (Statement& round : loop.then) {
            if (round.form == Statement::Form::Round && !isProcedureBody(round)) {
                count_ = first;
                addMutantsToStatements(operators, round.then);
                rounds.push_back(&round);
            }
        }
        if (rounds.size() < 2) {
            return;
        }
        const auto isSpared = [&](const char* words) {
            note(Change<bool>{MutantKind::Item, fmt::format("{} in {}", words, loop.spelling), loop.span});
            return selectorIs(Operator::NotEqual, count());
        };
        const Expr goesOn = isSpared("stops after the first round");
        const Expr takesFirst = isSpared("leaves out the first round");
        const Expr takesLast = isSpared("leaves out the last round");
        for (std::size_t i = 0; i < rounds.size(); ++i) {
            const Expr hasNext = i + 1 < rounds.size() ? rounds[i + 1]->operands[0] : formulas::truth(false);
            Expr& runs = rounds[i]->operands[0];
            runs = formulas::allOf(
                std::array{runs, i == 0 ? takesFirst : goesOn, binary(Operator::Or, takesLast, hasNext)});
        }
    }

    /// Of a loop or a call. A procedure's body has mutants of its own.
    void addMutantsToWrittenOut(const MutationOperators& operators, Statement& whole, bool mayDrop) {
        for (Statement& part : whole.then) {
            if (part.form == Statement::Form::Let) {
                replaceBy(operators.changesOfValue(part, whole.spelling), part);
            }
        }
        addMutantsToRounds(operators, whole);
        if (mayDrop) {
            note(Change<bool>{MutantKind::Assignment, "without " + whole.spelling, whole.span});
            whole.operands[0] = selectorIs(Operator::NotEqual, count());
        }
    }

    void replaceBy(std::vector<Change<std::optional<Statement>>> changes, Statement& statement) {
        if (!changes.empty()) {
            const int before = count();
            std::optional<Statement> changed = chosenOf(std::span(changes));
            statement = either(chosenAfter(before), std::move(changed), std::move(statement)).value_or(Statement());
        }
    }

    void addMutantsToStatements(const MutationOperators& operators, std::vector<Statement>& statements,
                                bool mayDrop = true) {
        const std::vector<Statement> written = statements;
        for (Statement& statement : statements) {
            if (statement.kind != Statement::Kind::If || isCollectionChange(statement)) {
                auto changes = operators.changesOf(statement);
                std::ranges::move(sharedDeadlinesAfter(model_, clockForms_, statement), std::back_inserter(changes));
                std::erase_if(changes, [&](const auto& change) { return !mayDrop && !change.part; });
                replaceBy(std::move(changes), statement);
            } else if (statement.form == Statement::Form::Plain) {
                addMutantsToBranch(operators, statement);
            } else if (statement.form == Statement::Form::Loop || statement.form == Statement::Form::Call) {
                addMutantsToWrittenOut(operators, statement, mayDrop);
            } else {
                addMutantsToStatements(operators, statement.then);
                addMutantsToStatements(operators, statement.otherwise);
            }
        }
        for (std::size_t i = 0; i + 1 < written.size(); ++i) {
            if (operators.mayBeSwapped(written[i], written[i + 1])) {
                note(Change<bool>{MutantKind::Order,
                                  operators.print(written[i + 1]) + " before " + operators.print(written[i]),
                                  written[i + 1].span});
                for (const auto& [own, other] : {std::pair(i, i + 1), std::pair(i + 1, i)}) {
                    statements[own] = formulas::onlyIf(selectorIs(Operator::Equal, count()), {written[other]},
                                                       {std::move(statements[own])});
                }
            }
        }
    }

    const Model& model_;
    ClockForms clockForms_ = clockFormsOf(model_);
    WrongTargets wrongTargets_;
    std::vector<std::vector<MissedReset>> missedResets_;
    std::vector<std::pair<MissedReset, int>> skipped_; ///< with the selector's value
    std::set<int> timedStates_;
    std::map<std::pair<int, std::int64_t>, Expr> times_; ///< with their mutants, by state and Transition::after
    Mutant owner_;
    std::map<std::string, std::map<std::string, int>> uses_; ///< of each owner's name
    std::map<int, const Statement*> procedures_;             ///< a copy of the body of each
    std::map<int, int> firstOfProcedure_;                    ///< the mutants before its own

    /// The mutants so far. It is set back for each further copy of a loop or a procedure, which so gets the same ones.
    int count_ = 0;
};

Model lowered(Model schema, int selector) {
    // A moved deadline takes its turn among the others, and where it meets one, the first in the file wins. A
    // statechart's deadlines have timers of their own, in the order of the file.
    std::ranges::stable_sort(schema.transitions, {}, [&](const Transition& t) {
        return std::pair(schema.isChart() ? 0 : t.after, t.after > 0 ? t.span.begin : 0);
    });
    // A system checks neither what the model's inputs require nor its invariants, so neither does a mutant.
    const Expr isMutant = binary(Operator::Greater, formulas::variable(schema, selector), formulas::intLiteral(0));
    for (Signal& input : schema.inputs) {
        if (input.precondition) {
            input.precondition = binary(Operator::Or, isMutant, std::move(*input.precondition));
        }
    }
    Model model = lower(std::move(schema));
    for (Invariant& invariant : model.invariants) {
        invariant.condition = binary(Operator::Or, isMutant, std::move(invariant.condition));
    }
    model.conditions = 0;
    for (Transition& transition : model.transitions) {

        if (transition.guard) {
            model.numberConditions(*transition.guard);
        }
        // The whole source map is as large as the schema, and only this much of it is needed.
        if (const Transition* written = transition.beforeLowering.get()) {
            transition.beforeLowering =
                std::make_shared<Transition>(Transition{.otherwise = written->otherwise, .after = written->after});
        }
    }
    model.beforeLowering.reset();
    return model;
}

void addBoot(SchemaModel& withMutants) {
    Model& model = withMutants.model;
    withMutants.boot = static_cast<int>(model.inputs.size());
    model.inputs.emplace_back();
    Transition& boot = model.transitions.emplace_back();
    boot.input = withMutants.boot;
    boot.target = model.initial;
    boot.source = model.initial = static_cast<int>(model.states.size());
    model.states.emplace_back();
}

} // namespace

std::vector<Mutant> mutantsOf(const Model& model) {
    const Model& written = model.written();
    SchemaBuilder builder(written);
    for (int function = 0; function < std::ssize(written.functions); ++function) {
        if (hasWrittenBody(written.functions[function]) || isProcedure(written.functions[function])) {
            builder.functionWithMutants(function);
        }
    }
    for (int state = 0; written.isChart() && state < std::ssize(written.states); ++state) {
        builder.stateWithMutants(state);
    }
    for (int transition = 0; transition < std::ssize(written.transitions); ++transition) {
        std::vector<Transition> unused;
        builder.addTransitionWithMutants(transition, unused);
        if (builder.mutants.size() > Mutant::kMost) {
            throw InputError(fmt::format("this model has more than {} mutants", Mutant::kMost));
        }
    }
    return std::move(builder.mutants);
}

SchemaModel buildSchema(const Model& model, std::span<const Mutant> mutants) {
    SchemaBuilder builder(model.written());
    const auto nextIs = [&](int Mutant::* owner, int index) {
        return builder.mutants.size() < mutants.size() && mutants[builder.mutants.size()].*owner == index;
    };
    Model schema = model.written();
    for (int function = 0; function < std::ssize(schema.functions); ++function) {
        if (nextIs(&Mutant::function, function)) {
            schema.functions[function] = builder.functionWithMutants(function);
        }
    }
    for (int state = 0; state < std::ssize(schema.states); ++state) {
        if (nextIs(&Mutant::state, state)) {
            schema.states[state] = builder.stateWithMutants(state);
        }
        builder.changeProceduresIn(schema.states[state].entry);
        builder.changeProceduresIn(schema.states[state].exit);
    }
    std::vector<Transition> plain = std::exchange(schema.transitions, {});
    std::vector<std::size_t> originals;
    for (int transition = 0; transition < std::ssize(plain); ++transition) {
        if (nextIs(&Mutant::transition, transition)) {
            builder.addTransitionWithMutants(transition, schema.transitions);
        } else {
            schema.transitions.push_back(std::move(plain[transition]));
        }
        builder.changeProceduresIn(schema.transitions.back().action);
        originals.push_back(schema.transitions.size() - 1);
    }
    builder.skipMissedResets(schema, originals);
    builder.changeTimes(schema);
    const int selector = formulas::addHidden(schema, "mutant").index;
    formulas::addHidden(schema, "whether a reset is missed", basicType(Type::Kind::Bool));
    SchemaModel withMutants{lowered(std::move(schema), selector), selector};
    addBoot(withMutants);
    return withMutants;
}

} // namespace pathfront::inline generate
