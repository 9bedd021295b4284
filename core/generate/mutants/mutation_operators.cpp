#include "core/generate/mutants/mutation_operators.h"

#include "core/generate/listed_values.h"
#include "core/generate/mutants/list_changes.h"
#include "core/model/building.h"
#include "core/model/check/list_functions.h"
#include "core/model/maps.h"
#include "core/model/margin.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/string_tests.h"
#include "core/model/time_outs.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <limits>

namespace pathfront::inline generate {
namespace {

/// Each mutant has its own copy of an expression, so a huge one is changed at evenly spaced nodes only.
constexpr std::size_t kMostNodePairs = 40'000;
constexpr std::size_t kMostConfusedValues = 32;

/// A mutant's version of one node of an expression.
struct Replacement {
    MutantKind kind = MutantKind::Comparison;
    Expr node;
    const Expr* dropped = nullptr; ///< the condition that it leaves out, if that is all that it does
    std::string words;             ///< unless the code says it well enough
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

/// The nearest of one type after it, and the nearest before. What is declared side by side is most easily mixed up.
template <typename Named>
std::vector<int> namesakesOf(const std::vector<Named>& all, int index) {
    constexpr int kFurthest = 16;
    std::vector<int> found;
    for (const int step : {1, -1}) {
        for (int other = index + step; other >= 0 && other < std::ssize(all) && std::abs(other - index) <= kFurthest;
             other += step) {
            if (isWritten(all[other]) && sameType(*all[other].type, *all[index].type)) {
                found.push_back(other);
                break;
            }
        }
    }
    return found;
}

template <typename Named>
void addNeighbours(const std::vector<Named>& all, const Expr& node, std::vector<Replacement>& found) {
    for (const int other : namesakesOf(all, node.index)) {
        found.push_back({MutantKind::Variable, node});
        found.back().node.index = other;
    }
}

/// Each listed value of an argument is taken for the next, so that an output must show that it was understood.
void addConfusions(const Model& model, const std::vector<Field>& parameters, const Expr& node,
                   std::vector<Replacement>& found) {
    if (node.type->kind == Type::Kind::Bool) {
        return;
    }
    const std::vector<Value> values = listedValuesOf(parameters, node);
    // 1 is what a test sends unless it has a reason not to.
    if (values.empty() && node.type->isNumber() && node.root().kind == Expr::Kind::Parameter) {
        found.push_back({MutantKind::Argument, formulas::number(node.type, 1), nullptr,
                         "takes " + printExpression(model, node, parameters) + " for 1"});
    }
    for (std::size_t i = 0; i < values.size() && values.size() <= kMostConfusedValues && values.size() > 1; ++i) {
        const Expr right{.type = node.type, .value = values[i]};
        const Expr wrong{.type = node.type, .value = values[(i + 1) % values.size()]};
        found.push_back(
            {MutantKind::Argument,
             formulas::compound(Expr::Kind::Conditional, node.type,
                                {formulas::binary(Operator::Equal, node, right), wrong, node}),
             nullptr,
             fmt::format("takes {} = {} for {}", printExpression(model, node, parameters),
                         printExpression(model, right, parameters), printExpression(model, wrong, parameters))});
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

/// Whether it only moves a deadline by 1 ms. A search that keeps a margin would spend all its budget on such a one.
bool isHiddenByMargin(const Model& model, const Expr& node, const Expr* parent, const Replacement& made) {
    if (marginOf(model) == 0) {
        return false;
    }
    if (made.kind == MutantKind::Comparison) {
        return node.op < Operator::Equal && made.node.op == opposite(mirrored(node.op)) && readsNow(model, node);
    }
    return made.kind == MutantKind::Constant && parent != nullptr && !parent->is(Operator::Divide) &&
           node.type->isNumber() && readsNow(model, *parent);
}

/// `parent` is null for the root. A value that the user did not write has none.
std::vector<Replacement> replacementsOf(const Model& model, const std::vector<Field>& parameters, const Expr& node,
                                        const Expr* parent) {
    std::vector<Replacement> found;
    if ((node.span.empty() && node.operands.empty()) || node.role == Expr::Role::Unchecked ||
        node.role == Expr::Role::Fresh) {
        return found;
    }
    if (node.kind == Expr::Kind::Variable && isWritten(model.variables[node.index])) {
        addNeighbours(model.variables, node, found);
    } else if (node.kind == Expr::Kind::Parameter) {
        addNeighbours(parameters, node, found);
    }
    for (Change<Expr>& change : changesOfCollectionUse(model, parameters, node)) {
        found.push_back({change.kind, std::move(change.part), nullptr, std::move(change.words)});
    }
    if (node.kind == Expr::Kind::Variable && node.index == model.now) {
        found.push_back({MutantKind::Timing, formulas::intLiteral(0)});
    }
    if (node.type->isToken()) {
        return found;
    }
    if (isStringTest(node.kind)) {
        found.push_back({MutantKind::Comparison, node});
        found.back().node.kind = node.kind == Expr::Kind::Contains ? Expr::Kind::StartsWith : Expr::Kind::Contains;
        found.push_back(
            {MutantKind::Comparison, formulas::binary(Operator::Equal, node.operands[0], node.operands[1])});
    }
    const bool isBool = node.type->kind == Type::Kind::Bool;
    if (const Value* fixed = fixedValue(model, node)) {
        for (Value& other : neighboursOf(*fixed, *node.type)) {
            found.push_back({MutantKind::Constant, {.type = node.type, .span = node.span, .value = std::move(other)}});
        }
    } else if (node.kind == Expr::Kind::Field && node.operands[0].type->isList() && node.index == kListLength) {
        found.push_back(
            {MutantKind::Item, formulas::compound(Expr::Kind::Min, node.type, {node, formulas::intLiteral(1)})});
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

    bool confusesValues = false;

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
            std::vector<Replacement> replacements = replacementsOf(model_, parameters_, *node.original, parent);
            std::erase_if(replacements, [&](const Replacement& made) {
                return isHiddenByMargin(model_, *node.original, parent, made);
            });
            if (confusesValues) {
                addConfusions(model_, parameters_, *node.original, replacements);
            }
            for (Replacement& replacement : replacements) {
                std::swap(*node.copy, replacement.node);
                const Expr* place = replacement.dropped != nullptr ? replacement.dropped : node.original;
                visit_(replacement, place->span, *shown.copy, *shown.original);
                std::swap(*node.copy, replacement.node);
            }
        }
        if (node.original->role == Expr::Role::Active || node.original->role == Expr::Role::Spelled) {
            return;
        }
        if (isLookup(*node.original)) {
            descend({&keyOf(*node.original), &keyOf(*node.copy)}, node.original, shown);
            return;
        }
        // The compiler's own functions may be given copies of a list, beside what the user wrote.
        const Function* called =
            node.original->kind == Expr::Kind::Call ? &model_.functions[node.original->index] : nullptr;
        const bool builtIn = called != nullptr && called->hidden && called->name != ListFunctions::kSlice;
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
                           : made.words.empty()    ? insteadOf(print(wrong), print(right))
                                                   : made.words,
                           span, copy});
    }).sweep(whole, copy);
    return changes;
}

std::optional<Statement> MutationOperators::withOtherPlace(const Statement& assignment) const {
    const Expr& place = assignment.operands[0];
    const std::vector<int> others = place.kind == Expr::Kind::Variable && isWritten(model_.variables[place.index])
                                        ? namesakesOf(model_.variables, place.index)
                                        : std::vector<int>();
    if (others.empty()) {
        return std::nullopt;
    }
    Statement other = assignment;
    other.operands[0].index = others.front();
    if (isCompound(assignment)) {
        other.operands[1].operands[0].index = others.front();
    }
    return other;
}

// The next output that takes the same arguments, and two arguments of one type exchanged.
std::vector<Statement> MutationOperators::withOtherOutputs(const Statement& emit) const {
    constexpr int kFurthest = 16;
    std::vector<Statement> others;
    if (emit.kind != Statement::Kind::Emit) {
        return others;
    }
    const std::vector<Signal>& outputs = model_.outputs;
    const auto haveOneType = [](const Field& a, const Field& b) { return sameType(*a.type, *b.type); };
    const std::vector<Field>& own = outputs[emit.output].parameters;
    for (int step = 1; step < std::min<int>(outputs.size(), kFurthest) && others.empty(); ++step) {
        if (const int next = (emit.output + step) % std::ssize(outputs);
            std::ranges::equal(own, outputs[next].parameters, haveOneType)) {
            others.emplace_back(emit).output = next;
        }
    }
    for (std::size_t i = 0; i + 1 < own.size(); ++i) {
        if (haveOneType(own[i], own[i + 1]) && print(emit.operands[i]) != print(emit.operands[i + 1])) {
            std::vector<Expr>& arguments = others.emplace_back(emit).operands;
            std::swap(arguments[i], arguments[i + 1]);
        }
    }
    return others;
}

bool MutationOperators::mayBeSwapped(const Statement& first, const Statement& second) const {
    const auto isPlain = [](const Statement& each) {
        return !each.generated && !each.storesParameter && each.form != Statement::Form::Let &&
               (each.kind == Statement::Kind::Emit ||
                (each.kind == Statement::Kind::Assign && each.operands[1].role != Expr::Role::Fresh));
    };
    const auto feeds = [&](const Statement& writer, const Statement& reader) {
        bool reads = false;
        for (const Expr& part : writer.kind == Statement::Kind::Assign ? reader.operands : std::span<const Expr>()) {
            forEachVariable(model_, part, [&](int v) { reads = reads || v == writer.operands[0].root().index; });
        }
        return reads;
    };
    return isPlain(first) && isPlain(second) && print(first) != print(second) &&
           ((first.kind == Statement::Kind::Emit && second.kind == first.kind && first.group == 0) ||
            feeds(first, second) || feeds(second, first));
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

std::vector<Change<std::optional<Statement>>> MutationOperators::changesOfPart(const Statement& whole,
                                                                               Expr& (*partOf)(Statement&),
                                                                               const std::string& spelling) const {
    std::vector<Change<std::optional<Statement>>> changes;
    Statement copy = whole;
    NodeSwapper swapper(
        model_, parameters_, [&](const Replacement& made, Span span, const Expr& wrong, const Expr& right) {
            changes.push_back(
                {made.kind,
                 (made.words.empty() ? insteadOf(print(wrong), print(right)) : made.words) + " in " + spelling, span,
                 copy});
        });
    swapper.confusesValues = true;
    swapper.sweep(Expr(partOf(copy)), partOf(copy));
    return changes;
}

std::vector<Change<std::optional<Statement>>> MutationOperators::changesOfValue(const Statement& assignment,
                                                                                const std::string& spelling) const {
    return changesOfPart(assignment, [](Statement& whole) -> Expr& { return whole.operands[1]; }, spelling);
}

std::vector<Change<std::optional<Statement>>>
MutationOperators::changesOfCollectionChange(const Statement& statement) const {
    std::vector<Change<std::optional<Statement>>> changes = {
        {MutantKind::Assignment, "without " + statement.spelling, statement.span, {}}};
    const auto add = [&](std::vector<Change<std::optional<Statement>>> more) {
        std::ranges::move(more, std::back_inserter(changes));
    };
    if (statement.then.front().operands[0].role == Expr::Role::Pushed) {
        add(changesOfPart(
            statement, [](Statement& push) -> Expr& { return push.then.front().operands[1]; }, statement.spelling));
    } else if (isInsertion(statement)) {
        add(changesOfInsertion(model_, statement));
        add(changesOfPart(statement, valueInserted, statement.spelling));
    } else {
        add(changesOfItemTaken(statement));
    }
    return changes;
}

std::vector<Change<std::optional<Statement>>> MutationOperators::changesOf(const Statement& statement) const {
    const bool assigns = statement.kind == Statement::Kind::Assign;
    if (statement.storesParameter) {
        std::vector<Change<std::optional<Statement>>> changes = {
            {MutantKind::Assignment, "does not store " + print(statement.operands[0]), statement.span, {}}};
        std::vector<Replacement> confusions;
        addConfusions(model_, parameters_, statement.operands[1], confusions);
        for (Replacement& confusion : confusions) {
            changes.push_back({confusion.kind, confusion.words, statement.span, statement});
            changes.back().part->operands[1] = std::move(confusion.node);
        }
        return changes;
    }
    if (statement.form == Statement::Form::Let) {
        return changesOfValue(statement, "let " + print(statement.operands[0]));
    }
    if (isCollectionChange(statement)) {
        return changesOfCollectionChange(statement);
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
    if (std::optional<Statement> other = assigns ? withOtherPlace(statement) : std::nullopt) {
        changes.push_back({MutantKind::Variable, insteadOf(print(*other), right), statement.span, std::move(other)});
    }
    for (Change<Expr>& other :
         assigns ? changesOfKeyedPlace(model_, parameters_, statement.operands[0]) : std::vector<Change<Expr>>()) {
        changes.push_back({other.kind, other.words + " in " + right, statement.span, statement});
        changes.back().part->operands[0] = std::move(other.part);
    }
    for (Statement& other : withOtherOutputs(statement)) {
        changes.push_back({MutantKind::Output, insteadOf(print(other), right), statement.span, std::move(other)});
    }
    Statement copy = statement;
    const Span place = assigns ? statement.operands[0].span : Span();
    NodeSwapper swapper(
        model_, parameters_, [&](const Replacement& made, Span span, const Expr& /*wrong*/, const Expr& /*right*/) {
            // The `x` of `x += y` is written once, so it cannot change on one side alone.
            if (span.begin < place.begin || span.end > place.end) {
                changes.push_back({made.kind,
                                   made.words.empty() ? insteadOf(print(copy), right) : made.words + " in " + right,
                                   span, copy});
            }
        });
    swapper.confusesValues = true;
    for (std::size_t i = assigns ? 1 : 0; i < copy.operands.size(); ++i) {
        swapper.sweep(statement.operands[i], copy.operands[i]);
    }
    return changes;
}

} // namespace pathfront::inline generate
