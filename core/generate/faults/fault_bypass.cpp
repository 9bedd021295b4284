#include "core/generate/faults/fault_bypass.h"

#include "core/analysis/effects.h"
#include "core/analysis/firing_conditions.h"
#include "core/generate/faults/hazards.h"
#include "core/model/building.h"
#include "core/model/written_out.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace pathfront::inline generate {
namespace {

class BypassBuilder {
public:
    BypassBuilder(Model& model, const Bypass& bypass) : model_(model), bypass_(bypass) {}

    void run() {
        model_.invariants = bypass_.keptInvariants;
        for (Transition& transition : model_.transitions) {
            if (transition.guard) {
                bypassCondition(*transition.guard);
            }
            bypassBlock(transition.action);
        }
        for (Watch& watch : model_.watches) {
            bypassCondition(watch.condition);
        }
        interruptEndlessChains();
        addGuessing();
        model_.conditions = 0;
        for (Transition& transition : model_.transitions) {
            if (transition.guard) {
                model_.numberConditions(*transition.guard);
            }
        }
        for (Watch& watch : model_.watches) {
            model_.numberConditions(watch.condition);
        }
    }

private:
    // Keys of guesses_ that are no variables.
    static constexpr int kPasses = -1;
    static constexpr int kHolds = -2;
    static constexpr int kYields = -3;

    /// A hidden variable that the guessing input sets: for a variable of the model, or for one of the keys above.
    const Expr& guessFor(int key) {
        auto found = guesses_.find(key);
        if (found == guesses_.end()) {
            const TypeRef type = key < 0 ? basicType(Type::Kind::Bool) : model_.variables[key].type;
            found = guesses_.emplace(key, formulas::addHidden(model_, "guess", type)).first;
        }
        return found->second;
    }

    template <typename Contains>
    std::vector<Expr> withOthers(std::vector<Expr> hazards, const Contains& contains) {
        if (std::ranges::any_of(bypass_.others, contains)) {
            hazards.insert(hazards.begin(), guessFor(kPasses));
        }
        return hazards;
    }

    void bypassCondition(Expr& condition) {
        if (condition.isLogical()) {
            std::ranges::for_each(condition.operands, [this](Expr& part) { bypassCondition(part); });
            return;
        }
        const std::vector<Expr> hazards = withOthers(
            hazardsOf(model_, condition), [&](const Fault& fault) { return liesIn(fault, condition, model_); });
        if (hazards.empty()) {
            return;
        }
        // Value ranges learn from && and ||, but not from ?:.
        const Expr faults = formulas::anyOf(hazards);
        condition = formulas::binary(Operator::And, formulas::hasTruthValue(false, faults), std::move(condition));
        if (bypass_.guesses) {
            condition = formulas::binary(Operator::Or, std::move(condition),
                                         formulas::binary(Operator::And, faults, guessFor(kHolds)));
        }
    }

    void bypassBlock(std::vector<Statement>& block) {
        for (Statement& statement : block) {
            // The parts of a list statement go together, so that a list never outgrows its capacity.
            if (statement.kind == Statement::Kind::If && !isCollectionChange(statement)) {
                bypassCondition(statement.operands[0]);
                bypassBlock(statement.then);
                bypassBlock(statement.otherwise);
            } else {
                bypassStatement(statement);
            }
        }
    }

    void bypassStatement(Statement& statement) {
        const std::span<const Statement> alone(&statement, 1);
        const std::vector<Expr> hazards =
            withOthers(hazardsOf(model_, alone), [&](const Fault& fault) { return liesIn(fault, alone, model_); });
        if (hazards.empty()) {
            return;
        }
        Statement choice{.kind = Statement::Kind::If, .operands = {formulas::anyOf(hazards)}, .otherwise = {statement}};
        if (bypass_.guesses) {
            for (const int variable : effectsOf(model_, {.action = {statement}}).writes) {
                const Expr guess = guessFor(variable);
                choice.then.push_back(formulas::assigning(formulas::variable(model_, variable), guess));
            }
        }
        statement = std::move(choice);
    }

    int addInput(std::vector<Field> parameters, int cells) {
        model_.inputs.push_back({{.name = "guess", .hidden = true}, std::move(parameters), cells});
        return static_cast<int>(model_.inputs.size()) - 1;
    }

    /// A loop of inputless transitions comes to rest if one of them waits for an input.
    void interruptEndlessChains() {
        std::optional<int> resume;
        for (std::size_t t = 0, count = model_.transitions.size(); t < count; ++t) {
            Transition& transition = model_.transitions[t];
            if (transition.input == kNoInput && std::ranges::any_of(bypass_.others, [&](const Fault& fault) {
                    return fault.kind == FaultKind::EndlessChain && fault.span == transition.span;
                })) {
                transition.input = resume ? *resume : resume.emplace(addInput({}, 0));
                // Watches are looked at only where there is a transition to try.
                const int state = transition.source;
                keepPriorityOf(t);
                model_.transitions.push_back({{.hidden = true}, state, state, kNoInput, formulas::truth(false)});
            }
        }
    }

    /// The inputless transitions after one that now waits would otherwise always fire in its place. They still may,
    /// as they would if the loop were mended by a stricter guard.
    void keepPriorityOf(std::size_t waiting) {
        const Transition& first = model_.transitions[waiting];
        for (Transition& later : model_.transitions | std::views::drop(waiting + 1)) {
            if (later.source == first.source && later.input == kNoInput) {
                later.guard = formulas::binary(
                    Operator::And,
                    formulas::binary(Operator::Or, formulas::hasTruthValue(false, guardOf(first)), guessFor(kYields)),
                    guardOf(later));
            }
        }
    }

    void addGuessing() {
        if (guesses_.empty()) {
            return;
        }
        std::vector<Field> parameters;
        Transition guessing{{.name = "guess", .hidden = true}};
        int cells = 0;
        for (const auto& [key, guess] : guesses_) {
            const int index = static_cast<int>(parameters.size());
            parameters.push_back({"value", guess.type, {}, cells});
            cells += guess.type->cells;
            guessing.action.push_back(
                formulas::assigning(guess, {.kind = Expr::Kind::Parameter, .type = guess.type, .index = index}));
        }
        guessing.input = addInput(std::move(parameters), cells);
        guessing.stays = true;
        for (int state = 0; state < std::ssize(model_.states); ++state) {
            guessing.source = guessing.target = state;
            model_.transitions.push_back(guessing);
        }
    }

    Model& model_;
    const Bypass& bypass_;
    std::map<int, Expr> guesses_;
};

} // namespace

Model withBypass(Model model, const Bypass& bypass) {
    BypassBuilder(model, bypass).run();
    return model;
}

bool liesIn(const Fault& fault, const Expr& expr, const Model& model) {
    return expr.span == fault.span ||
           (expr.kind == Expr::Kind::Call && liesIn(fault, model.functions[expr.index].body, model)) ||
           std::ranges::any_of(expr.operands, [&](const Expr& part) { return liesIn(fault, part, model); });
}

bool liesIn(const Fault& fault, std::span<const Statement> statements, const Model& model) {
    return std::ranges::any_of(statements, [&](const Statement& statement) {
        return (isProcedureBody(statement) && liesIn(fault, model.functions[statement.output].body, model)) ||
               std::ranges::any_of(statement.operands,
                                   [&](const Expr& operand) { return liesIn(fault, operand, model); }) ||
               liesIn(fault, statement.then, model) || liesIn(fault, statement.otherwise, model);
    });
}

} // namespace pathfront::inline generate
