#include "core/analysis/firing_conditions.h"
#include "core/analysis/timing.h"
#include "core/generate/suites/criteria.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <ranges>

// This makes the goals of the condition and boundary criteria, which are textbook ones. Each atomic condition of a
// guard must come out true and false, or lie on and next to its boundary, while the other conditions let it decide the
// guard. A condition gives at most three goals, and each goal repeats the rest of the guard, so their total size is
// quadratic in that of the guard.

namespace pathfront::inline generate {
namespace {

/// One way for an atomic condition to come out.
struct ConditionCase {
    std::string label;
    bool value = false;
    Expr when;
};

using CaseMaker = std::vector<ConditionCase> (*)(const Expr&);

std::vector<ConditionCase> bothWays(const Expr& condition) {
    return {{"true", true, condition}, {"false", false, formulas::hasTruthValue(false, condition)}};
}

Expr justOff(const Expr& comparison, bool above) {
    constexpr double kRealMargin = 0.01;
    constexpr std::int64_t kFar = std::int64_t{1} << 60U;
    using formulas::binary;
    const Expr& left = comparison.operands[0];
    const Expr& right = comparison.operands[1];
    const bool whole = left.type->kind == Type::Kind::Int;
    Expr edge =
        binary(above ? Operator::Add : Operator::Subtract, right, formulas::number(left.type, whole ? 1 : kRealMargin));
    if (const auto* limit = right.value.as<std::int64_t>();
        whole && right.kind == Expr::Kind::Literal && limit != nullptr && std::abs(*limit / 2) < kFar) {
        // A watch on one literal value is tried only when a cell has it.
        edge = formulas::intLiteral(*limit + (above ? 1 : -1));
    }
    if (whole) {
        return binary(Operator::Equal, left, std::move(edge));
    }
    return binary(Operator::And, binary(above ? Operator::LessEqual : Operator::GreaterEqual, left, std::move(edge)),
                  binary(above ? Operator::Greater : Operator::Less, left, right));
}

std::vector<ConditionCase> aroundBoundary(const Expr& condition) {
    if (condition.kind != Expr::Kind::Binary || condition.role == Expr::Role::Active ||
        !condition.operands[0].type->isNumber()) {
        return {};
    }
    const Operator op = condition.op;
    const bool on = op == Operator::Equal || op == Operator::LessEqual || op == Operator::GreaterEqual;
    std::vector<ConditionCase> cases;
    cases.push_back(
        {"on the boundary", on, formulas::binary(Operator::Equal, condition.operands[0], condition.operands[1])});
    if (op != Operator::LessEqual && op != Operator::Greater) {
        cases.push_back({"just below", !on, justOff(condition, false)});
    }
    if (op != Operator::Less && op != Operator::GreaterEqual) {
        cases.push_back({"just above", !on, justOff(condition, true)});
    }
    return cases;
}

bool mayNeedProtection(const Model& model, const Expr& expr) {
    const bool risky = expr.kind == Expr::Kind::Element || expr.is(Operator::Divide) || expr.is(Operator::Remainder);
    if (risky && expr.operands[1].kind != Expr::Kind::Literal && expr.operands[1].kind != Expr::Kind::Constant) {
        return true;
    }
    return (expr.kind == Expr::Kind::Call && mayNeedProtection(model, model.functions[expr.index].body)) ||
           std::ranges::any_of(expr.operands, [&](const Expr& operand) { return mayNeedProtection(model, operand); });
}

/// Adds a goal for each case of each atomic condition of one guard, with the others set so that it decides the guard.
class GuardGoals {
public:
    GuardGoals(const Machine& machine, int transition, CaseMaker casesOf, InstrumentedModel& result)
        : model_(machine.model()), transition_(model_.transitions[machine.asTried(transition)]),
          turn_(conditionsBesideGuard(machine, transition)), casesOf_(casesOf), result_(result) {
        if (transition_.fromRest) {
            // In a long wait it seems due while an earlier transition is still to fire.
            for (const int rival : transitionsTriedBefore(machine, transition)) {
                if (model_.transitions[rival].written().after < transition_.written().after) {
                    itsTime_.push_back(formulas::hasTruthValue(false, guardOf(model_.transitions[rival])));
                }
            }
            siblings_.push_back({&dueCondition(model_, transition), true, false, true});
        } else if (model_.isChart()) {
            siblings_.push_back({&whenOf(transition_), true, false, true});
        }
    }

    /// The two are alike, except that only the one as written has an event's parameters.
    void visit(const Expr& part, const Expr& written, bool positive) {
        if (part.is(Operator::Not)) {
            visit(part.operands[0], written.operands[0], !positive);
        } else if (part.isLogical() && part.role != Expr::Role::Active) {
            const bool neutral = part.is(Operator::And);
            for (const int side : {0, 1}) {
                siblings_.push_back({&part.operands[1 - side], neutral, side == 0, positive});
                visit(part.operands[side], written.operands[side], positive);
                siblings_.pop_back();
            }
        } else {
            addGoals(part, written, positive);
        }
    }

private:
    struct Sibling {
        const Expr* expr = nullptr;
        bool neutral = false; ///< the value with which it leaves the decision to the other side
        bool later = false;
        bool positive = false; ///< whether an even number of `!` stand above it
    };

    void addGoals(const Expr& condition, const Expr& written, bool positive) {
        std::string text = printExpression(model_, written, parametersOf(model_, transition_.written().input));
        if (const int use = ++uses_[text]; use > 1) {
            text += fmt::format(" #{}", use);
        }
        for (ConditionCase& each : casesOf_(condition)) {
            result_.add({fmt::format("{} [{}] {}", printName(transition_.name), text, each.label),
                         transition_.id,
                         {result_.watch(transition_, deciding(std::move(each.when), each.value == positive))},
                         false,
                         isRestricted_
                             ? "it never comes out so, on an input that a test may send, while it decides the guard"
                         : model_.isChart() || (model_.wait && transition_.input == kNoInput)
                             ? "it never comes out so while it decides the guard"
                             : ""});
        }
    }

    // In the order of evaluation, so that no part is tried without those that protect it.
    Expr deciding(Expr when, bool guardHolds) const {
        std::vector<Expr> conditions = guardHolds ? turn_ : itsTime_;
        for (const Sibling& sibling : siblings_) {
            if (!sibling.later) {
                conditions.push_back(formulas::hasTruthValue(sibling.neutral, *sibling.expr));
            }
        }
        conditions.push_back(std::move(when));
        for (const auto& sibling : std::views::reverse(siblings_)) {
            // In `i < 3 && a[i] > 0`, the right side has no value when the left is false.
            const bool skipped = (guardHolds == sibling.positive) != sibling.neutral;
            if (sibling.later && !(skipped && mayNeedProtection(model_, *sibling.expr))) {
                conditions.push_back(formulas::hasTruthValue(sibling.neutral, *sibling.expr));
            }
        }
        return formulas::allOf(conditions);
    }

    const Model& model_;
    const Transition& transition_;
    bool isRestricted_ =
        transition_.input != kNoInput && (model_.otherwiseUnspecified || model_.inputs[transition_.input].precondition);
    std::vector<Expr> turn_;
    std::vector<Expr> itsTime_;
    CaseMaker casesOf_;
    InstrumentedModel& result_;
    std::vector<Sibling> siblings_; ///< of the part being visited and of all above it, outermost first
    std::map<std::string, int> uses_;
};

InstrumentedModel instrumentGuards(const Machine& machine, CaseMaker casesOf) {
    InstrumentedModel result{machine.model()};
    for (int t = 0; t < machine.model().declaredTransitions(); ++t) {
        if (const std::optional<Expr>& guard = machine.model().written().transitions[t].guard) {
            const Transition& tried = machine.model().transitions[machine.asTried(t)];
            // Only on an event does the guard as it is tried differ from the one that was written.
            const bool isOnEvent = tried.input != tried.written().input;
            GuardGoals(machine, t, casesOf, result)
                .visit(isOnEvent ? tried.guard.value().operands[1] : *guard, *guard, true);
        }
    }
    return result;
}

} // namespace

template <>
CriterionDescription describeCriterion<Criterion::Conditions>() {
    return {"conditions", QT_TRANSLATE_NOOP("Criterion", "Conditions"),
            QT_TRANSLATE_NOOP("Criterion", "Each part of a guard decides that guard both ways"),
            [](const Machine& machine) { return instrumentGuards(machine, bothWays); }};
}

template <>
CriterionDescription describeCriterion<Criterion::Boundaries>() {
    return {"boundaries", QT_TRANSLATE_NOOP("Criterion", "Boundaries"),
            QT_TRANSLATE_NOOP("Criterion", "Each comparison is tried on its limit and just off it"),
            [](const Machine& machine) { return instrumentGuards(machine, aroundBoundary); }};
}

} // namespace pathfront::inline generate
