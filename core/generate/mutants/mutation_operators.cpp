#include "core/generate/mutants/mutation_operators.h"

#include "core/generate/mutants/replacements.h"
#include "core/model/building.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace pathfront::inline generate {
namespace {

/// Each mutant has its own copy of an expression, so a huge one is changed at evenly spaced nodes only.
constexpr std::size_t kMostNodePairs = 40'000;

std::string insteadOf(const std::string& wrong, const std::string& right) {
    return wrong + " instead of " + right;
}

/// Makes each change to an expression in place, calls a function, and undoes it.
class NodeSwapper {
public:
    /// Gets the replacement, where it is, and the smallest condition around it as it is and as it was.
    using Visit = std::function<void(const Replacement&, Span, const Expr&, const Expr&)>;

    NodeSwapper(const Model& model, const std::vector<Field>& parameters, Visit visit)
        : model_(model), parameters_(parameters), visit_(std::move(visit)) {}

    /// `copy` equals `original`.
    void sweep(const Expr& original, Expr& copy) {
        std::size_t nodes = 0;
        forEachNode(original, [&](const Expr& /*node*/) { ++nodes; });
        stride_ = 1 + nodes * nodes / kMostNodePairs;
        descend({&original, &copy}, nullptr, {&original, &copy});
    }

private:
    struct Twin {
        const Expr* original;
        Expr* copy;
    };

    void descend(Twin node, const Expr* parent, Twin shown) {
        if (parent != nullptr && parent->isLogical()) {
            shown = node;
        }
        if (visited_++ % stride_ == 0) {
            for (Replacement& replacement : replacementsOf(model_, parameters_, *node.original, parent)) {
                std::swap(*node.copy, replacement.node);
                const Expr* place = replacement.dropped != nullptr ? replacement.dropped : node.original;
                visit_(replacement, place->span, *shown.copy, *shown.original);
                std::swap(*node.copy, replacement.node);
            }
        }
        // The compiler's own functions may be given copies of a list, beside what the user wrote.
        const bool builtIn = node.original->kind == Expr::Kind::Call && model_.functions[node.original->index].hidden;
        for (std::size_t i = 0; i < (builtIn ? 1 : node.original->operands.size()); ++i) {
            descend({&node.original->operands[i], &node.copy->operands[i]}, node.original, shown);
        }
    }

    const Model& model_;
    const std::vector<Field>& parameters_;
    Visit visit_;
    std::size_t stride_ = 1;
    std::size_t visited_ = 0;
};

/// For printing: leaves out each `real()` that the user did not write.
Expr withoutWidening(Expr expr) {
    for (Expr& operand : expr.operands) {
        operand = withoutWidening(std::move(operand));
    }
    const bool implied = expr.kind == Expr::Kind::ToReal && expr.span == expr.operands[0].span;
    return std::move(implied ? expr.operands[0] : expr);
}

/// Whether it is written like `x += y`.
bool isCompound(const Statement& statement) {
    if (statement.kind != Statement::Kind::Assign) {
        return false;
    }
    const Expr& value = statement.operands[1];
    return value.kind == Expr::Kind::Binary && value.operands[0].span == statement.operands[0].span;
}

} // namespace

std::string MutationOperators::print(const Expr& expr) const {
    return printExpression(model_, withoutWidening(expr), parameters_);
}

std::string MutationOperators::print(const Statement& statement) const {
    const std::vector<Expr>& parts = statement.operands;
    if (isCompound(statement)) {
        return fmt::format("{} {}= {}", print(parts[0]), spelling(parts[1].op), print(parts[1].operands[1]));
    }
    if (statement.kind == Statement::Kind::Assign) {
        return print(parts[0]) + " = " + print(parts[1]);
    }
    std::vector<std::string> arguments;
    std::ranges::transform(parts, std::back_inserter(arguments), [&](const Expr& part) { return print(part); });
    return "emit " + printName(model_.outputs[statement.output].name) +
           (parts.empty() ? "" : fmt::format("({})", fmt::join(arguments, ", ")));
}

std::vector<Change<Expr>> MutationOperators::changesOf(const Expr& whole) const {
    std::vector<Change<Expr>> changes;
    Expr copy = whole;
    NodeSwapper(model_, parameters_, [&](const Replacement& made, Span span, const Expr& wrong, const Expr& right) {
        changes.push_back({made.kind,
                           made.dropped != nullptr ? "without the condition " + print(*made.dropped)
                                                   : insteadOf(print(wrong), print(right)),
                           span, copy});
    }).sweep(whole, copy);
    return changes;
}

// `=` for `+=`, and the other way round.
std::optional<Statement> MutationOperators::withOtherStore(const Statement& assignment) const {
    const Expr& place = assignment.operands[0];
    const Expr& value = assignment.operands[1];
    Statement other = assignment;
    if (value.kind == Expr::Kind::Binary && !isComparison(value.op) && print(value.operands[0]) == print(place)) {
        other.operands[1] = value.operands[1];
    } else if (place.type->isNumber() && fixedValue(model_, value) == nullptr) {
        other.operands[1] = formulas::binary(Operator::Add, place, value);
    } else {
        return std::nullopt;
    }
    return other;
}

std::vector<Change<std::optional<Statement>>> MutationOperators::changesOf(const Statement& statement) const {
    const bool assigns = statement.kind == Statement::Kind::Assign;
    if (statement.storesParameter) {
        return {{MutantKind::Assignment, "does not store " + print(statement.operands[0]), statement.span, {}}};
    }
    if (!statement.spelling.empty()) {
        return {{MutantKind::Assignment, "without " + statement.spelling, statement.span, {}}};
    }
    if (assigns && statement.operands[1].role == Expr::Role::Fresh) {
        return {{MutantKind::Assignment,
                 "does not store the token of " + print(statement.operands[1]),
                 statement.operands[1].span,
                 {}}};
    }
    if (statement.generated) {
        return {};
    }
    const std::string right = print(statement);
    std::vector<Change<std::optional<Statement>>> changes;
    changes.push_back({assigns ? MutantKind::Assignment : MutantKind::Output, "without " + right, statement.span, {}});
    if (std::optional<Statement> other = assigns ? withOtherStore(statement) : std::nullopt) {
        changes.push_back({MutantKind::Assignment, insteadOf(print(*other), right), statement.span, std::move(other)});
    }
    Statement copy = statement;
    const Span place = assigns ? statement.operands[0].span : Span();
    NodeSwapper swapper(model_, parameters_,
                        [&](const Replacement& made, Span span, const Expr& /*wrong*/, const Expr& /*right*/) {
                            // The `x` of `x += y` is written once, so it cannot change on one side alone.
                            if (span.begin < place.begin || span.end > place.end) {
                                changes.push_back({made.kind, insteadOf(print(copy), right), span, copy});
                            }
                        });
    for (std::size_t i = assigns ? 1 : 0; i < copy.operands.size(); ++i) {
        swapper.sweep(statement.operands[i], copy.operands[i]);
    }
    return changes;
}

std::vector<Change<std::optional<Transition>>> changesOfTarget(const Model& model, const Transition& transition) {
    std::vector<Change<std::optional<Transition>>> changes;
    const auto nameOf = [&](int state) { return printName(model.states[state].name); };
    const auto leadTo = [&](int state) {
        Transition other = transition;
        other.target = state;
        other.stays = false;
        changes.push_back({MutantKind::Target, insteadOf("goes to " + nameOf(state), nameOf(transition.target)),
                           transition.span, std::move(other)});
    };
    // Every other state would make the mutants grow with states times transitions.
    const int states = static_cast<int>(model.states.size());
    if (transition.target != transition.source) {
        leadTo(transition.source);
    }
    for (const int next : {(transition.target + 1) % states, (transition.target + 2) % states}) {
        if (next != transition.source && next != transition.target) {
            leadTo(next);
            break;
        }
    }
    return changes;
}

std::vector<Change<std::optional<Transition>>> changesOfTiming(const Transition& transition, bool hasDeadlines) {
    std::vector<Change<std::optional<Transition>>> changes;
    if (hasDeadlines && transition.source == transition.target) {
        Transition other = transition;
        other.stays = !transition.stays;
        changes.push_back({MutantKind::Timing, transition.stays ? "restarts the clock" : "lets the clock run on",
                           transition.span, std::move(other)});
    }
    if (transition.after == 0) {
        return changes;
    }
    changes.push_back({MutantKind::Timing, "never times out", transition.span, {}});
    for (const std::int64_t deadline : {transition.after + 1, transition.after - 1}) {
        if (deadline > 0) {
            Transition other = transition;
            other.after = deadline;
            changes.push_back({MutantKind::Timing,
                               deadline > transition.after ? "times out 1ms late" : "times out 1ms early",
                               transition.span, std::move(other)});
        }
    }
    return changes;
}

} // namespace pathfront::inline generate
