#include "core/analysis/liveness.h"

#include "core/analysis/graph.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace pathfront::inline analysis {
namespace {

using VariableBits = std::vector<std::uint64_t>;

std::uint64_t bitOf(int variable) {
    return std::uint64_t{1} << (variable % 64U);
}

/// Whether a number in it is so large that a test which keeps adding it may overflow.
bool nearsOverflow(const Value& value) {
    constexpr std::int64_t kLargeInt = std::int64_t{1} << 42U; // two million steps of it fit
    constexpr double kLargeReal = 1e300;
    if (const auto* whole = value.as<std::int64_t>()) {
        return *whole > kLargeInt || *whole < -kLargeInt;
    }
    if (const auto* list = value.as<Value::List>()) {
        return std::ranges::any_of(*list, nearsOverflow);
    }
    if (const auto* record = value.as<Value::Record>()) {
        return std::ranges::any_of(*record, nearsOverflow, &NamedValue::value);
    }
    return value.as<double>() != nullptr && std::abs(*value.as<double>()) > kLargeReal;
}

bool mayNearOverflow(const Field& field) {
    const Type* type = field.type.get();
    while (type->kind == Type::Kind::Array) {
        type = type->element.get();
    }
    const Domain& domain = field.domain;
    return (domain.low && (nearsOverflow(*domain.low) || nearsOverflow(*domain.high))) ||
           std::ranges::any_of(domain.choices, nearsOverflow) || std::ranges::any_of(type->fields, mayNearOverflow);
}

bool mentionsExtremes(const Model& model, const std::vector<Statement>& statements) {
    bool found = false;
    forEachStatement(statements, [&](const Statement& statement) {
        for (const Expr& operand : statement.operands) {
            forEachNode(operand, [&](const Expr& node) {
                const Value* value = fixedValue(model, node);
                found = found || (value != nullptr && nearsOverflow(*value));
            });
        }
    });
    return found;
}

bool hasExtremeNumbers(const Model& model) {
    return std::ranges::any_of(model.variables, nearsOverflow, &Variable::initial) ||
           std::ranges::any_of(model.transitions,
                               [&](const Transition& t) { return mentionsExtremes(model, t.action); }) ||
           std::ranges::any_of(model.inputs, [](const Signal& input) {
               return std::ranges::any_of(input.parameters, mayNearOverflow);
           });
}

class LivenessRules {
public:
    explicit LivenessRules(const Model& model) : model_(model), extreme_(hasExtremeNumbers(model)) {}

    void read(const Expr& expr, VariableBits& live) const {
        forEachVariable(model_, expr, [&](int variable) { live[variable / 64] |= bitOf(variable); });
    }

    /// From what is live after the statements to what is live before them.
    void runBackward(const std::vector<Statement>& statements, VariableBits& live) const {
        for (const Statement& statement : std::views::reverse(statements)) {
            if (statement.kind == Statement::Kind::If) {
                VariableBits other = live;
                runBackward(statement.then, live);
                runBackward(statement.otherwise, other);
                std::ranges::transform(live, other, live.begin(), std::bit_or());
            } else if (statement.kind == Statement::Kind::Assign) {
                const Expr& place = statement.operands[0];
                const int variable = place.root().index;
                if ((live[variable / 64] & bitOf(variable)) != 0) {
                    if (place.kind == Expr::Kind::Variable) {
                        live[variable / 64] &= ~bitOf(variable);
                    } else {
                        read(place, live);
                    }
                    read(statement.operands[1], live);
                }
            }
            for (const Expr& operand : statement.operands) {
                if (statement.kind == Statement::Kind::If || mayFault(operand)) {
                    read(operand, live);
                }
            }
        }
    }

    void gather(const std::vector<Statement>& statements, Reads& reads) const {
        forEachStatement(statements, [&](const Statement& statement) {
            for (const Expr& operand : statement.operands) {
                const bool decides = statement.kind == Statement::Kind::If || mayFault(operand);
                forEachVariable(model_, operand, [&](int variable) {
                    if (decides) {
                        reads.deciding.push_back(variable);
                    } else if (statement.kind == Statement::Kind::Assign) {
                        reads.intoWrite.emplace_back(statement.operands[0].root().index, variable);
                    }
                });
            }
        });
    }

private:
    bool isSmall(const Expr& expr) const {
        constexpr std::int64_t kSmall = std::int64_t{1} << 40U;
        const Value* value = fixedValue(model_, expr);
        const auto* whole = value != nullptr ? value->as<std::int64_t>() : nullptr;
        return whole == nullptr || (*whole > -kSmall && *whole < kSmall);
    }

    bool mayFault(const Expr& expr) const {
        bool risky = false;
        forEachNode(expr, [&](const Expr& node) {
            const bool sum = node.is(Operator::Add) || node.is(Operator::Subtract);
            int variables = 0;
            if (sum) {
                forEachVariable(model_, node, [&](int) { ++variables; });
            }
            const bool changesSign = node.is(Operator::Negate) || node.kind == Expr::Kind::Abs;
            risky = risky || (extreme_ && (sum || changesSign)) || variables > 1 ||
                    (sum && node.type->kind == Type::Kind::String) || !isSmall(node) || node.is(Operator::Multiply) ||
                    node.is(Operator::Divide) || node.is(Operator::Remainder) || node.kind == Expr::Kind::Call ||
                    node.kind == Expr::Kind::ToInt || node.is(Operator::ShiftLeft) || node.is(Operator::ShiftRight) ||
                    (node.kind == Expr::Kind::Element && node.operands[1].kind != Expr::Kind::Literal);
        });
        return risky;
    }

    const Model& model_;
    bool extreme_; ///< then even a counter may overflow, and one that is forgotten could do so falsely
};

} // namespace

std::vector<Reads> readsOf(const Model& model) {
    const LivenessRules rules(model);
    std::vector<Reads> all;
    for (const Transition& transition : model.transitions) {
        Reads& reads = all.emplace_back();
        if (transition.guard) {
            forEachVariable(model, *transition.guard, [&](int variable) { reads.deciding.push_back(variable); });
        }
        rules.gather(transition.action, reads);
        std::ranges::sort(reads.deciding);
        reads.deciding.erase(std::ranges::unique(reads.deciding).begin(), reads.deciding.end());
    }
    return all;
}

Liveness::Liveness(const Model& model)
    : variables_(model.variables.size()), live_(model.states.size(), VariableBits(model.variables.size() / 64 + 1)) {
    const LivenessRules rules(model);
    const Graph graph = stateGraph(model);
    std::vector<std::vector<const Transition*>> entering(graph.size());
    for (const Transition& transition : model.transitions) {
        entering[transition.target].push_back(&transition);
        if (transition.guard) {
            rules.read(*transition.guard, live_[transition.source]);
        }
    }
    for (const Invariant& invariant : model.invariants) {
        for (VariableBits& live : live_) {
            rules.read(invariant.condition, live);
        }
    }
    // Users see which states are active.
    for (VariableBits& live : live_) {
        for (const int place : model.places) {
            live[place / 64] |= bitOf(place);
        }
    }
    // The count decides which tokens an input can carry.
    for (std::size_t state = 0; model.tokensIssued && state < live_.size(); ++state) {
        live_[state][*model.tokensIssued / 64] |= bitOf(*model.tokensIssued);
    }
    for (const Watch& watch : model.watches) {
        rules.read(watch.condition, live_[watch.state]);
    }

    // Sweeping both ways by turns settles a long two-way chain in a few rounds.
    std::vector<int> order(graph.size());
    std::iota(order.begin(), order.end(), 0);
    order = DepthFirst(graph, order).postorder;
    std::vector<bool> changed(graph.size(), true);
    VariableBits before;
    while (std::ranges::find(changed, true) != changed.end()) {
        for (const int state : order) {
            if (!changed[state]) {
                continue;
            }
            changed[state] = false;
            for (const Transition* transition : entering[state]) {
                before = live_[state];
                rules.runBackward(transition->action, before);
                VariableBits& source = live_[transition->source];
                std::ranges::transform(before, source, before.begin(), std::bit_or());
                if (before != source) {
                    source = before;
                    changed[transition->source] = true;
                }
            }
        }
        std::ranges::reverse(order);
    }
}

bool Liveness::anyDies(int from, int to) const {
    return !std::ranges::equal(live_[from], live_[to], [](std::uint64_t a, std::uint64_t b) { return (a & ~b) == 0; });
}

} // namespace pathfront::inline analysis
