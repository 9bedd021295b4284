#include "core/analysis/ranges/widening.h"

#include "core/analysis/solver/cell_types.h"
#include "core/model/traversal.h"

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

constexpr std::size_t kPatienceTimesTransitions = 4000;
constexpr std::size_t kMostPatience = 20;
constexpr std::size_t kMostNumbersOfOneCondition = 4;

Widening::Patience patienceFor(const Model& model) {
    const auto rounds =
        static_cast<int>(std::min(kPatienceTimesTransitions / (model.transitions.size() + 1), kMostPatience));
    return {rounds, rounds};
}

} // namespace

Widening::Widening(const Model& model, const RangeCodes& codes) : Widening(model, codes, patienceFor(model)) {}

Widening::Widening(const Model& model, const RangeCodes& codes, Patience patience)
    : model_(model), codes_(codes), patience_(patience), thresholds_(model.variables.size(), {0}),
      mentions_(model.variables.size()) {
    for (const Function& function : model.functions) {
        scan(function.body);
    }
    for (const Transition& transition : model.transitions) {
        if (transition.guard) {
            scan(*transition.guard);
        }
        forEachStatement(transition.action, [&](const Statement& statement) {
            std::ranges::for_each(statement.operands, [&](const Expr& operand) { scan(operand); });
        });
    }
    for (std::vector<Cell>& numbers : thresholds_) {
        std::ranges::sort(numbers);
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
    std::vector<int> variables;
    std::vector<Cell> numbers;
    forEachNode(expr, [&](const Expr& node) {
        const Value* value = fixedValue(model_, node);
        if (node.kind == Expr::Kind::Variable) {
            variables.push_back(node.index);
        } else if (value != nullptr && node.type->isNumber() && numbers.size() < kMostNumbersOfOneCondition) {
            const Cell number = codes_.rangesOf(*value, *node.type).front().low();
            numbers.push_back(std::clamp(number, kLowestCell + 1, kHighestCell - 1));
        }
    });
    for (const int variable : variables) {
        ++mentions_[variable];
        for (const Cell number : numbers) {
            thresholds_[variable].insert(thresholds_[variable].end(), {number - 1, number, number + 1});
        }
    }
}

int Widening::mentionsOf(int cell) const {
    return mentions_[&variableAt(model_, cell) - model_.variables.data()];
}

Range Widening::widened(int cell, const Range& before, const Range& after, int times, const Range& limit) const {
    if (times <= patience_.free) {
        return after;
    }
    Cell low = limit.low();
    Cell high = limit.high();
    if (times <= patience_.free + patience_.toThresholds) {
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
