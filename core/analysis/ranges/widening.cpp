#include "core/analysis/ranges/widening.h"

#include "core/analysis/solver/cell_types.h"

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

constexpr std::size_t kPatienceTimesTransitions = 4000;
constexpr std::size_t kMostPatience = 20;
constexpr std::size_t kMostNumbersOfOneCondition = 4;

} // namespace

Widening::Widening(const Model& model, const RangeCodes& codes)
    : model_(model), codes_(codes),
      patience_(static_cast<int>(std::min(kPatienceTimesTransitions / (model.transitions.size() + 1), kMostPatience))),
      thresholds_(model.variables.size(), {0}), mentions_(model.variables.size()) {
    for (const Function& function : model.functions) {
        scan(function.body);
    }
    for (const Transition& transition : model.transitions) {
        if (transition.guard) {
            scan(*transition.guard);
        }
        scan(transition.action);
    }
    for (std::vector<Cell>& numbers : thresholds_) {
        std::ranges::sort(numbers);
    }
}

void Widening::scan(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
        for (const Expr& operand : statement.operands) {
            scan(operand);
        }
        scan(statement.then);
        scan(statement.otherwise);
    }
}

void Widening::scan(const Expr& expr) {
    const bool bounds = expr.kind == Expr::Kind::Min || expr.kind == Expr::Kind::Max;
    if (!bounds && (expr.isLogical() || expr.type->kind != Type::Kind::Bool)) {
        for (const Expr& operand : expr.operands) {
            scan(operand);
        }
        return;
    }
    Mentions mentions;
    gather(expr, mentions);
    for (const int variable : mentions.variables) {
        ++mentions_[variable];
        for (const Cell number : mentions.numbers) {
            thresholds_[variable].insert(thresholds_[variable].end(), {number - 1, number, number + 1});
        }
    }
}

void Widening::gather(const Expr& expr, Mentions& mentions) const {
    const bool fixed = expr.kind == Expr::Kind::Literal || expr.kind == Expr::Kind::Constant;
    if (expr.kind == Expr::Kind::Variable) {
        mentions.variables.push_back(expr.index);
    } else if (fixed && expr.type->isNumber() && mentions.numbers.size() < kMostNumbersOfOneCondition) {
        const Value& value = expr.kind == Expr::Kind::Literal ? expr.value : model_.constants[expr.index].value;
        const Cell number = codes_.rangesOf(value, *expr.type).front().low();
        mentions.numbers.push_back(std::clamp(number, kLowestCell + 1, kHighestCell - 1));
    }
    for (const Expr& operand : expr.operands) {
        gather(operand, mentions);
    }
}

int Widening::mentionsOf(int cell) const {
    return mentions_[&variableAt(model_, cell) - model_.variables.data()];
}

Range Widening::widened(int cell, const Range& before, const Range& after, int times, const Range& limit) const {
    if (times <= patience_) {
        return after;
    }
    Cell low = limit.low();
    Cell high = limit.high();
    if (times <= 2 * patience_) {
        const std::vector<Cell>& numbers = thresholds_[&variableAt(model_, cell) - model_.variables.data()];
        const auto below = std::ranges::upper_bound(numbers, after.low());
        const auto above = std::ranges::lower_bound(numbers, after.high());
        low = below != numbers.begin() ? std::max(low, *std::prev(below)) : low;
        high = above != numbers.end() ? std::min(high, *above) : high;
    }
    return after.stretched(after.low() < before.low() ? low : after.low(),
                           after.high() > before.high() ? high : after.high());
}

} // namespace pathfront::inline analysis
