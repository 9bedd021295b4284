#include "core/generate/paths/metrics.h"

#include "core/model/print/expression_printer.h"
#include "core/model/traversal.h"

#include <map>
#include <set>

namespace pathfront::inline generate {
namespace {

class MetricCounter {
public:
    explicit MetricCounter(const Model& model) : model_(model) {}

    void add(const Transition& transition) {
        step_ = counts_[LP]++;
        const std::vector<Field>& parameters = parametersOf(model_, transition.input);
        counts_[LPEV] += parameters.empty() ? 0 : 1;
        for (const Field& parameter : parameters) {
            ++counts_[NVDE];
            counts_[NNEV] += parameter.type->isNumber() ? 1 : 0;
        }
        if (transition.guard) {
            ++counts_[NC];
            countConditions(*transition.guard, true);
            forEachUse(*transition.guard, [&](Item item) { useInGuard(item); });
        }
        forEachStatement(transition.action, [&](const Statement& statement) { addStatement(statement); });
    }

    PathMetrics total() {
        for (const auto& [metric, items] : items_) {
            counts_[metric] = static_cast<int>(items.size());
        }
        counts_[NV] = counts_[NVDE] + static_cast<int>(variables_.size());
        counts_[NNV] = counts_[NNEV];
        for (const int variable : variables_) {
            counts_[NNV] += model_.variables[variable].type->isNumber() ? 1 : 0;
        }
        return counts_;
    }

private:
    /// A step and one of its parameters, or -1 and a variable.
    using Item = std::pair<int, int>;
    static constexpr int kVariable = -1;

    template <typename Visit>
    void forEachUse(const Expr& expr, const Visit& visit) {
        forEachVariable(model_, expr, [&](int variable) {
            if (!model_.variables[variable].hidden) {
                variables_.insert(variable);
                visit(Item{kVariable, variable});
            }
        });
        forEachNode(expr, [&](const Expr& node) {
            if (node.kind == Expr::Kind::Parameter) {
                visit(Item{step_, node.index});
            }
        });
    }

    void useInGuard(Item item) {
        items_[NVUC].insert(item);
        if (item.first != kVariable) {
            items_[NVDEUC].insert(item);
        } else if (const auto last = definitions_.find(item.second); last != definitions_.end()) {
            items_[last->second.first == kVariable ? NVDAUC : NVDEUC].insert(last->second);
        }
    }

    void countConditions(const Expr& condition, bool wanted) {
        if (condition.isLogical()) {
            for (const Expr& operand : condition.operands) {
                countConditions(operand, wanted != condition.is(Operator::Not));
            }
            return;
        }
        ++counts_[NSC];
        if (condition.kind != Expr::Kind::Binary) {
            ++counts_[NEOC];
        } else if (condition.op == (wanted ? Operator::Equal : Operator::NotEqual)) {
            const Type& type = *condition.operands[0].type;
            ++counts_[NEOC];
            counts_[NNEOC] += type.isNumber() || type.kind == Type::Kind::String ? 1 : 0;
        }
    }

    void addStatement(const Statement& statement) {
        const bool assigns = statement.kind == Statement::Kind::Assign;
        const int variable = assigns ? statement.operands[0].root().index : 0;
        if (assigns && model_.variables[variable].hidden) {
            return;
        }
        if (statement.storesParameter) {
            forEachUse(statement.operands[1], [&](Item parameter) { definitions_[variable] = parameter; });
            return;
        }
        const auto use = [&](Item item) { items_[NVUA].insert(item); };
        for (const Expr& operand : std::span(statement.operands).subspan(assigns ? 1 : 0)) {
            forEachUse(operand, use);
        }
        if (assigns) {
            for (const Expr* part = statement.operands.data(); !part->operands.empty(); part = part->operands.data()) {
                if (part->kind == Expr::Kind::Element) {
                    forEachUse(part->operands[1], use);
                }
            }
            variables_.insert(variable);
            items_[NVDA].insert(definitions_[variable] = {kVariable, variable});
        }
    }

    const Model& model_;
    int step_ = 0;
    PathMetrics counts_{};
    std::map<Metric, std::set<Item>> items_;
    std::set<int> variables_;
    std::map<int, Item> definitions_; ///< by variable: the parameter last stored there, or itself after an action
};

} // namespace

PathMetrics metricsOf(const Model& model, std::span<const int> path) {
    MetricCounter counter(model);
    for (const int transition : path) {
        counter.add(model.written().transitions[transition]);
    }
    return counter.total();
}

} // namespace pathfront::inline generate
