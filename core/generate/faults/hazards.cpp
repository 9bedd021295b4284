#include "core/generate/faults/hazards.h"

#include "core/analysis/firing_conditions.h"

#include <algorithm>
#include <limits>
#include <map>

namespace pathfront::inline generate {
namespace {

using Replacements = std::map<int, Expr>;

Expr replaced(Expr expr, Expr::Kind kind, const Replacements& replacements) {
    if (const auto found = replacements.find(expr.index); expr.kind == kind && found != replacements.end()) {
        return found->second;
    }
    for (Expr& operand : expr.operands) {
        operand = replaced(std::move(operand), kind, replacements);
    }
    return expr;
}

bool isSmall(const Expr& expr, int& room) {
    return --room >= 0 && std::ranges::all_of(expr.operands, [&](const Expr& part) { return isSmall(part, room); });
}

/// The conditions, over the values before a transition fires, under which its operations would fault.
class HazardFinder {
public:
    explicit HazardFinder(const Model& model) : model_(model) {}

    std::vector<Expr> of(const Expr& expr) && {
        visit(expr);
        return std::move(hazards_);
    }

    std::vector<Expr> of(std::span<const Statement> statements) && {
        visitBlock(statements, {});
        return std::move(hazards_);
    }

    std::vector<Expr> of(const Transition& transition) && {
        path_.push_back(formulas::truth(true));
        if (transition.guard) {
            visit(*transition.guard);
            path_.back() = *transition.guard;
        }
        visitBlock(transition.action, {});
        return std::move(hazards_);
    }

private:
    static constexpr std::size_t kMostHazards = 32;
    static constexpr int kLargestValue = 64; ///< nodes; replacing could otherwise double them at each step

    void note(Expr condition) {
        path_.push_back(std::move(condition));
        hazards_.push_back(formulas::allOf(path_));
        path_.pop_back();
    }

    void visitIf(bool wanted, const Expr& condition, const Expr& expr) {
        path_.push_back(formulas::hasTruthValue(wanted, condition));
        visit(expr);
        path_.pop_back();
    }

    void visit(const Expr& expr) {
        if (hazards_.size() >= kMostHazards) {
            return;
        }
        const std::vector<Expr>& operands = expr.operands;
        const bool lazy = expr.kind == Expr::Kind::Conditional || expr.is(Operator::And) || expr.is(Operator::Or);
        for (std::size_t i = 0; i < operands.size(); ++i) {
            lazy&& i > 0 ? visitIf(i == 1 && !expr.is(Operator::Or), operands[0], operands[i]) : visit(operands[i]);
        }
        if (expr.kind == Expr::Kind::Call) {
            visitCall(expr);
        } else if (operands.size() == 2 && operands[1].kind != Expr::Kind::Literal) {
            const Expr& right = operands[1];
            if (expr.is(Operator::Divide) || expr.is(Operator::Remainder)) {
                note(formulas::binary(Operator::Equal, right, formulas::number(right.type, 0)));
            } else if (expr.kind == Expr::Kind::Element && expr.role != Expr::Role::Queued) {
                noteOutside(right, operands[0].type->length);
            } else if (expr.is(Operator::ShiftLeft) || expr.is(Operator::ShiftRight)) {
                noteOutside(right, std::numeric_limits<std::uint64_t>::digits);
            }
        }
    }

    void noteOutside(const Expr& index, int length) {
        note(formulas::binary(Operator::Or,
                              formulas::binary(Operator::GreaterEqual, index, formulas::intLiteral(length)),
                              formulas::binary(Operator::Less, index, formulas::intLiteral(0))));
    }

    void visitCall(const Expr& call) {
        if (int room = kLargestValue; isSmall(call, room)) {
            Replacements arguments;
            for (const Expr& operand : call.operands) {
                arguments.emplace(arguments.size(), operand);
            }
            visit(replaced(model_.functions[call.index].body, Expr::Kind::Parameter, arguments));
        }
    }

    // What a branch assigns, or what goes into a part of a variable, is not followed further.
    void visitBlock(std::span<const Statement> block, Replacements values) {
        const auto now = [&](const Expr& expr) { return replaced(expr, Expr::Kind::Variable, values); };
        for (const Statement& statement : block) {
            const std::vector<Expr>& operands = statement.operands;
            const bool assignsWhole =
                statement.kind == Statement::Kind::Assign && operands[0].kind == Expr::Kind::Variable;
            for (std::size_t i = assignsWhole ? 1 : 0; i < operands.size(); ++i) {
                visit(now(operands[i]));
            }
            if (statement.kind == Statement::Kind::If) {
                for (const bool taken : {true, false}) {
                    path_.push_back(formulas::hasTruthValue(taken, now(operands[0])));
                    visitBlock(taken ? statement.then : statement.otherwise, values);
                    path_.pop_back();
                }
            } else if (int room = kLargestValue; assignsWhole && isSmall(now(operands[1]), room)) {
                values.insert_or_assign(operands[0].index, now(operands[1]));
            }
        }
    }

    const Model& model_;
    std::vector<Expr> path_;
    std::vector<Expr> hazards_;
};

} // namespace

std::vector<Expr> hazardsOf(const Model& model, const Expr& expr) {
    return HazardFinder(model).of(expr);
}

std::vector<Expr> hazardsOf(const Model& model, std::span<const Statement> statements) {
    return HazardFinder(model).of(statements);
}

HazardDetector hazardDetectorOf(const Model& model) {
    HazardDetector result{model};
    std::vector<Transition>& transitions = result.model.transitions;
    transitions.clear();
    result.model.states.push_back({{"fault"}});
    for (const Transition& transition : model.transitions) {
        if (transition.isStandIn) {
            continue;
        } // the transitions that they stand for get other numbers
        for (Expr& hazard : HazardFinder(model).of(transition)) {
            result.model.numberConditions(hazard);
            result.reachTargets.push_back({ReachTarget::Kind::Transition, static_cast<int>(transitions.size())});
            transitions.push_back({{transition.name, transition.id, transition.span},
                                   transition.source,
                                   static_cast<int>(model.states.size()),
                                   transition.input,
                                   std::move(hazard)});
        }
        transitions.push_back(transition);
    }
    return result;
}

} // namespace pathfront::inline generate
