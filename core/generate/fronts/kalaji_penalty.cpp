#include "core/generate/fronts/kalaji_penalty.h"

#include "core/model/traversal.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

class PenaltyWalk {
public:
    explicit PenaltyWalk(const Model& model) : model_(model) {
        for (const Variable& variable : model.variables) {
            origins_.push_back({&variable.initial});
        }
    }

    double guard(const Expr& condition, bool wanted) const {
        if (condition.is(Operator::Not)) {
            return guard(condition.operands[0], !wanted);
        }
        if (condition.isLogical()) {
            const double left = guard(condition.operands[0], wanted);
            const double right = guard(condition.operands[1], wanted);
            return condition.is(Operator::And) == wanted ? left + right : std::min(left, right);
        }
        const bool comparison = condition.kind == Expr::Kind::Binary;
        const Operator op = !comparison ? Operator::Equal : wanted ? condition.op : opposite(condition.op);
        const Value truth{wanted};
        const Value* left = known(comparison ? condition.operands[0] : condition);
        const Value* right = comparison ? known(condition.operands[1]) : &truth;
        if (left != nullptr && right != nullptr) {
            return compares(op, *left, *right) ? 0 : kContradiction;
        }
        double weight = 1;
        forEachVariable(model_, condition, [&](int variable) {
            const Origin& origin = origins_[variable];
            weight = std::max(weight, origin.fromParameter ? 2.0 : 3.0);
        });
        return weight * (op == Operator::Equal                             ? 8
                         : op == Operator::NotEqual                        ? 1
                         : op == Operator::Less || op == Operator::Greater ? 4
                                                                           : 3);
    }

    void assign(const std::vector<Statement>& statements, bool surely) {
        for (const Statement& statement : statements) {
            if (statement.kind == Statement::Kind::Assign) {
                const Expr& place = statement.operands[0];
                Origin origin{surely && place.kind == Expr::Kind::Variable ? known(statement.operands[1]) : nullptr};
                forEachNode(statement.operands[1], [&](const Expr& node) {
                    origin.fromParameter = origin.fromParameter || node.kind == Expr::Kind::Parameter ||
                                           (node.kind == Expr::Kind::Variable && origins_[node.index].fromParameter);
                });
                origins_[place.root().index] = origin;
            }
            assign(statement.then, false);
            assign(statement.otherwise, false);
        }
    }

private:
    /// Where a variable last got its value.
    struct Origin {
        const Value* constant = nullptr;
        bool fromParameter = false;
    };

    const Value* known(const Expr& expr) const {
        return expr.kind == Expr::Kind::Variable ? origins_[expr.index].constant : fixedValue(model_, expr);
    }

    static bool compares(Operator op, const Value& a, const Value& b) {
        const auto below = [](const Value& x, const Value& y) {
            return x.as<double>() != nullptr        ? *x.as<double>() < *y.as<double>()
                   : x.as<std::string>() != nullptr ? *x.as<std::string>() < *y.as<std::string>()
                                                    : *x.as<std::int64_t>() < *y.as<std::int64_t>();
        };
        switch (op) {
        case Operator::Equal: return a == b;
        case Operator::Less: return below(a, b);
        case Operator::Greater: return below(b, a);
        default: return !compares(opposite(op), a, b);
        }
    }

    const Model& model_;
    std::vector<Origin> origins_;
};

} // namespace

double pathPenalty(const Model& model, std::span<const int> path) {
    PenaltyWalk walk(model);
    double sum = 0;
    for (const int index : path) {
        const Transition& transition = model.transitions[index];
        sum += transition.guard ? walk.guard(*transition.guard, true) : 0;
        walk.assign(transition.action, true);
    }
    return sum;
}

} // namespace pathfront::inline generate
