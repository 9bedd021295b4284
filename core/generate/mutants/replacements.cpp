#include "core/generate/mutants/replacements.h"

#include "core/model/building.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <limits>

namespace pathfront::inline generate {
namespace {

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
        if (!node.operands[side].is(node.op)) {
            found.push_back({MutantKind::Condition, node.operands[1 - side], &node.operands[side]});
        }
    }
}

} // namespace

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
    } else if (node.kind == Expr::Kind::Binary) {
        addBinary(node, found);
    } else if (node.kind == Expr::Kind::Unary || node.kind == Expr::Kind::Abs) {
        found.push_back({isBool ? MutantKind::Logic : MutantKind::Arithmetic, node.operands[0]});
    } else if (node.kind == Expr::Kind::Min || node.kind == Expr::Kind::Max) {
        found.push_back({MutantKind::Arithmetic, node});
        found.back().node.kind = node.kind == Expr::Kind::Min ? Expr::Kind::Max : Expr::Kind::Min;
    } else if (isBool && (parent == nullptr || !parent->is(Operator::Not))) {
        found.push_back({MutantKind::Logic, formulas::being(false, node)});
    }
    return found;
}

} // namespace pathfront::inline generate
