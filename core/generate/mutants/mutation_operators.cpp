#include "core/generate/mutants/mutation_operators.h"

#include "core/model/building.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <limits>

namespace pathfront::inline generate {
namespace {

/// Each mutant has its own copy of an expression, so a huge one is changed at evenly spaced nodes only.
constexpr std::size_t kMostNodePairs = 40'000;

/// A mutant's version of one node of an expression.
struct Replacement {
    MutantKind kind = MutantKind::Comparison;
    Expr node;
    const Expr* dropped = nullptr; ///< the condition that it leaves out, if that is all that it does
};

// A test that catches these catches every other comparison too (Kaminski, Ammann and Offutt, 2011).
std::vector<Operator> comparisonsFor(Operator op, const Type& sides) {
    using enum Operator;
    switch (op) {
    case Less: return {LessEqual, NotEqual, GreaterEqual};
    case LessEqual: return {Less, Equal, Greater};
    case Greater: return {GreaterEqual, NotEqual, LessEqual};
    case GreaterEqual: return {Greater, Equal, Less};
    default: break;
    }
    if (!sides.isNumber()) {
        return {opposite(op)};
    }
    return op == Equal ? std::vector{LessEqual, GreaterEqual, NotEqual} : std::vector{Less, Greater, Equal};
}

std::pair<MutantKind, std::vector<Operator>> operatorsFor(const Expr& binary) {
    using enum Operator;
    const Type& sides = *binary.operands[0].type;
    if (isComparison(binary.op)) {
        return {MutantKind::Comparison, comparisonsFor(binary.op, sides)};
    }
    switch (binary.op) {
    case And: return {MutantKind::Logic, {Or}};
    case Or: return {MutantKind::Logic, {And}};
    case Add:
        return {MutantKind::Arithmetic, sides.isNumber() ? std::vector{Subtract, Multiply} : std::vector<Operator>()};
    case Subtract: return {MutantKind::Arithmetic, {Add}};
    case Multiply: return {MutantKind::Arithmetic, {Add, Divide}};
    case Divide: return {MutantKind::Arithmetic, {Multiply, Remainder}};
    case Remainder: return {MutantKind::Arithmetic, {Divide}};
    case BitAnd: return {MutantKind::Bits, {BitOr}};
    case BitOr: return {MutantKind::Bits, {BitAnd, BitXor}};
    case BitXor: return {MutantKind::Bits, {BitOr}};
    case ShiftLeft: return {MutantKind::Bits, {ShiftRight}};
    case ShiftRight: return {MutantKind::Bits, {ShiftLeft}};
    default: return {};
    }
}

std::vector<Value> neighboursOf(const Value& value, const Type& type) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (const auto* whole = value.as<std::int64_t>();
        whole != nullptr && *whole > Limits::min() && *whole < Limits::max()) {
        return {{*whole + 1}, {*whole - 1}};
    }
    if (const auto* real = value.as<double>()) {
        return {{*real + 1}, {*real - 1}};
    }
    if (const auto* truth = value.as<bool>()) {
        return {{!*truth}};
    }
    if (type.members.size() > 1) {
        const auto place = std::ranges::find(type.members, *value.as<std::string>()) - type.members.begin();
        return {{type.members[(place + 1) % std::ssize(type.members)]}};
    }
    return {};
}

bool isWritten(const Variable& variable) {
    return !variable.hidden;
}

bool isWritten(const Field& /*parameter*/) {
    return true;
}

// What is declared side by side with one type is most easily mixed up.
template <typename Named>
void addNeighbour(const std::vector<Named>& all, const Expr& node, std::vector<Replacement>& found) {
    for (const int other : {node.index + 1, node.index - 1}) {
        if (other >= 0 && other < std::ssize(all) && isWritten(all[other]) && sameType(*all[other].type, *node.type)) {
            found.push_back({MutantKind::Variable, node});
            found.back().node.index = other;
            return;
        }
    }
}

void addBinary(const Expr& node, std::vector<Replacement>& found) {
    const auto [kind, operators] = operatorsFor(node);
    for (const Operator op : operators) {
        found.push_back({kind, node});
        found.back().node.op = op;
    }
    for (int side = 0; side < 2 && node.isLogical(); ++side) {
        // The conditions of a chain are dropped one at a time.
        if (!node.operands[side].is(node.op) || node.operands[side].role == Expr::Role::Active) {
            found.push_back({MutantKind::Condition, node.operands[1 - side], &node.operands[side]});
        }
    }
}

/// `parent` is null for the root. A value that the user did not write has none.
std::vector<Replacement> replacementsOf(const Model& model, const std::vector<Field>& parameters, const Expr& node,
                                        const Expr* parent) {
    std::vector<Replacement> found;
    if ((node.span.empty() && node.operands.empty()) || node.type->isToken() || node.role == Expr::Role::Unchecked) {
        return found;
    }
    if (node.kind == Expr::Kind::Variable) {
        addNeighbour(model.variables, node, found);
    } else if (node.kind == Expr::Kind::Parameter) {
        addNeighbour(parameters, node, found);
    }
    const bool isBool = node.type->kind == Type::Kind::Bool;
    if (const Value* fixed = fixedValue(model, node)) {
        for (Value& other : neighboursOf(*fixed, *node.type)) {
            found.push_back({MutantKind::Constant, {.type = node.type, .span = node.span, .value = std::move(other)}});
        }
    } else if (node.role == Expr::Role::Complement) {
        found.push_back({MutantKind::Bits, node.operands[1]});
    } else if (node.kind == Expr::Kind::Binary && node.role != Expr::Role::Active) {
        addBinary(node, found);
    } else if (node.kind == Expr::Kind::Unary || node.kind == Expr::Kind::Abs) {
        found.push_back({isBool ? MutantKind::Logic : MutantKind::Arithmetic, node.operands[0]});
    } else if (node.kind == Expr::Kind::Min || node.kind == Expr::Kind::Max) {
        found.push_back({MutantKind::Arithmetic, node});
        found.back().node.kind = node.kind == Expr::Kind::Min ? Expr::Kind::Max : Expr::Kind::Min;
    } else if (isBool && (parent == nullptr || !parent->is(Operator::Not))) {
        found.push_back({MutantKind::Logic, formulas::hasTruthValue(false, node)});
    }
    return found;
}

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
    struct NodeAndCopy {
        const Expr* original;
        Expr* copy;
    };

    void descend(NodeAndCopy node, const Expr* parent, NodeAndCopy shown) {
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
        if (node.original->role == Expr::Role::Active) {
            return;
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
    const bool raises = statement.kind == Statement::Kind::Raise;
    return (raises ? "raise " : "emit ") + printName((raises ? model_.inputs : model_.outputs)[statement.output].name) +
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
        other.stays = other.isLocal = false;
        other.targets.clear();
        changes.push_back({MutantKind::Target, insteadOf("goes to " + nameOf(state), nameOf(transition.target)),
                           transition.span, std::move(other)});
    };
    // Every other state would make the mutants grow with states times transitions.
    const auto siblingAfter = [&](int state) {
        const auto [parent, end] = std::pair(model.states[state].parent, model.states[state].end);
        return end < (parent == kNoState ? std::ssize(model.states) : model.states[parent].end) ? end : parent + 1;
    };
    if (transition.target != transition.source && model.states[transition.source].kind == State::Kind::Plain) {
        leadTo(transition.source);
    }
    for (const int next : {siblingAfter(transition.target), siblingAfter(siblingAfter(transition.target))}) {
        if (next != transition.source && next != transition.target && model.states[next].kind != State::Kind::Region) {
            leadTo(next);
            break;
        }
    }
    return changes;
}

std::vector<Change<std::optional<Transition>>> changesOfHistory(const Model& model, const Transition& transition) {
    std::vector<Change<std::optional<Transition>>> changes;
    for (std::size_t i = 0; i < transition.targets.size(); ++i) {
        const Target& target = transition.targets[i];
        const State& state = model.states[target.state];
        const auto add = [&](const std::string& words, Target instead) {
            Transition other = transition;
            other.targets[i] = instead;
            changes.push_back({MutantKind::History, words + printName(state.name), transition.span, std::move(other)});
        };
        if (target.history == History::None) {
            continue;
        }
        add("loses the history of ", {target.otherwise == kNoState ? target.state : target.otherwise});
        if (const bool isDeep = target.history == History::Deep;
            state.end - target.state - 1 > std::ssize(state.children)) {
            add(isDeep ? "restores only the top level of " : "restores all levels of ",
                {target.state, isDeep ? History::Shallow : History::Deep, target.otherwise});
        }
    }
    return changes;
}

std::vector<Change<std::optional<Transition>>> changesOfTiming(const Transition& transition, bool hasDeadlines) {
    std::vector<Change<std::optional<Transition>>> changes;
    if (hasDeadlines && transition.source == transition.target && transition.targets.empty()) {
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
