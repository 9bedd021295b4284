#include "core/model/check/checker.h"

#include "core/model/building.h"
#include "core/model/check/conversion.h"
#include "core/model/limits.h"
#include "core/model/spelling.h"

#include <QScopedValueRollback>
#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline model {
namespace {

const TypeRef& literalType(const Value& value) {
    return basicType(value.as<bool>() != nullptr           ? Type::Kind::Bool
                     : value.as<std::int64_t>() != nullptr ? Type::Kind::Int
                     : value.as<double>() != nullptr       ? Type::Kind::Real
                                                           : Type::Kind::String);
}

bool accepts(Operator op, const Type& type) {
    if (isBitwise(op) || op == Operator::Complement) {
        return type.isNumber() && type.kind == Type::Kind::Int;
    }
    switch (op) {
    case Operator::Equal:
    case Operator::NotEqual: return true;
    case Operator::Not:
    case Operator::And:
    case Operator::Or: return type.kind == Type::Kind::Bool;
    default: return type.isNumber() || (type.kind == Type::Kind::String && (op == Operator::Add || isComparison(op)));
    }
}

std::string_view adviceOnOperands(Operator op, const Expr& left, const Expr& right) {
    if (left.type->isToken() || right.type->isToken()) {
        return "; a token can only be stored, and compared with another by '==' or '!='";
    }
    const bool leftBool = left.type->kind == Type::Kind::Bool;
    if ((op == Operator::BitAnd || op == Operator::BitOr) && leftBool) {
        return op == Operator::BitAnd ? "; did you mean '&&'?" : "; did you mean '||'?";
    }
    if (isBitwise(op) && right.kind == Expr::Kind::Binary && isComparison(right.op)) {
        return "; the comparison is worked out first, so put the bit operation in brackets";
    }
    return isComparison(op) && left.kind == Expr::Kind::Binary && isComparison(left.op)
               ? "; join two comparisons with '&&'"
               : "";
}

} // namespace

Expr Checker::node(Expr::Kind kind, TypeRef type, Span span, int index) const {
    return {.kind = kind, .type = std::move(type), .span = absolute(span), .index = index};
}

Expr Checker::placed(Expr expr, Span span) const {
    expr.span = absolute(span);
    return expr;
}

Expr Checker::faulty(Span span, std::string message) {
    if (!message.empty()) {
        report(span, std::move(message));
    }
    return node(Expr::Kind::Literal, basicType(Type::Kind::Unknown), span);
}

// `hint` is the type that the place expects. It names a record that is written without its type, and improves advice.
Expr Checker::expression(const ExprSyntax& syntax, const TypeRef& hint) {
    const QScopedValueRollback depth(expressionDepth_, expressionDepth_ + 1);
    if (expressionDepth_ > limits::kExpressionHeight) {
        return faulty(syntax.span, fmt::format("this chains more than {} operators", limits::kExpressionHeight));
    }
    using Kind = ExprSyntax::Kind;
    const bool wholeOrPart = syntax.kind == Kind::Array || syntax.kind == Kind::Record || syntax.kind == Kind::Name ||
                             syntax.kind == Kind::New || syntax.kind == Kind::Map;
    const QScopedValueRollback inOutput(scope_.inOutput, scope_.inOutput && wholeOrPart);
    switch (syntax.kind) {
    case ExprSyntax::Kind::Name: return named(syntax, hint);
    case ExprSyntax::Kind::New: return freshToken(syntax);
    case ExprSyntax::Kind::NewToken: return nextToken(syntax.span, "token");
    case ExprSyntax::Kind::Quantifier: return quantifier(syntax);
    case ExprSyntax::Kind::Map: return mapLiteral(syntax, hint);
    case ExprSyntax::Kind::OneOf:
    case ExprSyntax::Kind::Within:
    case ExprSyntax::Kind::Inside: return membership(syntax);
    case ExprSyntax::Kind::Unary: return unary(syntax);
    case ExprSyntax::Kind::Binary: {
        Expr left = expression(syntax.operands[0]);
        // A slice would take the other side's capacity, and fault where it should only differ.
        Expr right = expression(syntax.operands[1], syntax.operands[1].kind == Kind::Call ? nullptr : left.type);
        return binary(syntax.op, std::move(left), std::move(right), syntax.span);
    }
    case ExprSyntax::Kind::Conditional: return conditional(syntax, hint);
    case ExprSyntax::Kind::Call: return call(syntax, hint);
    case ExprSyntax::Kind::Index: return element(syntax);
    case ExprSyntax::Kind::Field: return field(syntax);
    case ExprSyntax::Kind::Array: return hint && hint->isList() ? listOf(syntax, hint) : array(syntax, hint);
    case ExprSyntax::Kind::Record: return record(syntax, hint);
    case ExprSyntax::Kind::Literal: break;
    }
    if (const auto* text = syntax.literal.as<std::string>();
        text != nullptr && characterCount(*text) > limits::kStringLength) {
        return faulty(syntax.span, fmt::format("a string may have at most {} characters", limits::kStringLength));
    }
    return {.type = literalType(syntax.literal), .span = absolute(syntax.span), .value = syntax.literal};
}

Expr Checker::expressionOf(const ExprSyntax& syntax, const TypeRef& wanted, std::string_view what) {
    Expr expr = expression(syntax, wanted);
    if (fit(expr, wanted)) {
        return expr;
    }
    const bool truncates = wanted->isNumber() && expr.type->kind == Type::Kind::Real;
    return faulty(syntax.span, fmt::format("{} must be {}, but is {}{}", what, withArticle(*wanted),
                                           withArticle(*expr.type), truncates ? "; int(...) drops the fraction" : ""));
}

Expr Checker::named(const ExprSyntax& syntax, const TypeRef& hint) {
    const Name& name = syntax.name;
    if (const Local* local = localNamed(name.text)) {
        refer(name, *scope_.entry, local->name);
        return placed(local->value, syntax.span);
    }
    const auto parameter = scope_.parameters != nullptr ? indexOf(*scope_.parameters, name.text) : std::nullopt;
    const bool hidesValues = parameter && (*scope_.parametersFrom)->kind == DeclarationKind::Function;
    Symbol* symbol = hidesValues ? nullptr : find(values_, name);
    if (symbol != nullptr && !resolve(*symbol, name)) {
        return faulty(syntax.span);
    }
    const bool variable = symbol != nullptr && symbol->kind() == DeclarationKind::Variable;
    if (parameter && !(variable && scope_.stored)) {
        Expr expr = node(Expr::Kind::Parameter, (*scope_.parameters)[*parameter].type, syntax.span, *parameter);
        if (symbol == nullptr) {
            refer(name, *scope_.parametersFrom, (*scope_.parametersFrom)->fields[*parameter].name);
        } else if (variable) {
            convert(expr, model_.variables[symbol->index].type); // the guard sees what would be stored
        }
        return expr;
    }
    if (symbol == nullptr) {
        return name.text == "_" || name.text == "none" ? placeholder(syntax, hint) : unknownName(syntax, hint);
    }
    return variable ? node(Expr::Kind::Variable, model_.variables[symbol->index].type, syntax.span, symbol->index)
                    : node(Expr::Kind::Constant, model_.constants[symbol->index].type, syntax.span, symbol->index);
}

Expr Checker::unknownName(const ExprSyntax& syntax, const TypeRef& hint) {
    const std::string& name = syntax.name.text;
    if (name == "now") {
        return clock(syntax.span);
    }
    if (scope_.parametersUnknown) {
        return faulty(syntax.span);
    }
    std::string advice;
    if (hint && std::ranges::find(hint->members, name) != hint->members.end()) {
        advice = fmt::format("; did you mean '{}.{}'?", hint->name, name);
    } else if (hint && hint->isToken() && (name == "null" || name == "nil" || name == "None")) {
        advice = "; a token that is not set is 'none'";
    } else if (functions_.contains(name)) {
        advice = fmt::format("; to call the function, write '{}(...)'", name);
    } else {
        std::vector<std::string> others =
            scope_.parameters != nullptr ? namesOf(*scope_.parameters) : std::vector<std::string>();
        others.insert(others.end(), {"true", "false"});
        for (const Local& local : scope_.locals) {
            others.push_back(local.name.text);
        }
        advice = suggest(name, values_, std::move(others));
    }
    return faulty(syntax.span, fmt::format("unknown name '{}'{}", name, advice));
}

Expr Checker::placeholder(const ExprSyntax& syntax, const TypeRef& hint) {
    const bool unchecked = syntax.name.text == "_";
    if (unchecked && (!scope_.inOutput || !hint)) {
        return faulty(syntax.span, "'_' stands only for an output's argument, or for a field or element of one");
    }
    if (!unchecked && hint && !hint->isToken() && !isUnknown(hint)) {
        return unknownName(syntax, hint);
    }
    Expr literal = node(Expr::Kind::Literal, unchecked ? hint : tokenType(), syntax.span);
    literal.value = defaultValue(*literal.type);
    literal.role = unchecked ? Expr::Role::Unchecked : Expr::Role::Plain;
    return literal;
}

Expr Checker::unary(const ExprSyntax& syntax) {
    Expr operand = expression(syntax.operands[0]);
    if (!isUnknown(operand.type) && !accepts(syntax.op, *operand.type)) {
        return faulty(syntax.span,
                      fmt::format("'{}' cannot be used on {}", spelling(syntax.op), withArticle(*operand.type)));
    }
    Expr expr = node(Expr::Kind::Unary, operand.type, syntax.span);
    expr.op = syntax.op;
    if (syntax.op == Operator::Complement) {
        expr.kind = Expr::Kind::Binary;
        expr.op = Operator::Subtract;
        expr.role = Expr::Role::Complement;
        expr.operands.push_back(formulas::intLiteral(-1));
    }
    expr.operands.push_back(std::move(operand));
    return expr;
}

Expr Checker::binary(Operator op, Expr left, Expr right, Span span) {
    const TypeRef leftType = left.type;
    const TypeRef rightType = right.type;
    const std::string_view advice = adviceOnOperands(op, left, right);
    if (leftType->isList() && rightType->isList()) {
        slotCount(*leftType) < slotCount(*rightType) ? fit(left, rightType) : fit(right, leftType);
    }
    Expr expr = node(Expr::Kind::Binary, nullptr, span);
    expr.op = op;
    expr.operands.reserve(2);
    expr.operands.push_back(std::move(left));
    expr.operands.push_back(std::move(right));
    const TypeRef common = unify(expr.operands);
    if (!common || (!isUnknown(common) && !accepts(op, *common))) {
        return faulty(span, fmt::format("'{}' cannot be used on {} and {}{}", spelling(op), withArticle(*leftType),
                                        withArticle(*rightType), advice));
    }
    if (holdsList(*common)) {
        Expr same = placed(lists_.equal(std::move(expr.operands[0]), std::move(expr.operands[1])), span);
        return formulas::hasTruthValue(op == Operator::Equal, std::move(same));
    }
    expr.type = isComparison(op) ? basicType(Type::Kind::Bool) : common;
    return expr;
}

Expr Checker::conditional(const ExprSyntax& syntax, const TypeRef& hint) {
    Expr expr = node(Expr::Kind::Conditional, nullptr, syntax.span);
    expr.operands.push_back(expressionOf(syntax.operands[0], basicType(Type::Kind::Bool), "a condition"));
    expr.operands.push_back(expression(syntax.operands[1], hint));
    expr.operands.push_back(expression(syntax.operands[2], hint));
    expr.type = unify(std::span(expr.operands).subspan(1));
    if (!expr.type) {
        return faulty(syntax.span,
                      fmt::format("the two choices must have one type, but are {} and {}",
                                  withArticle(*expr.operands[1].type), withArticle(*expr.operands[2].type)));
    }
    return expr;
}

Checker::Extent Checker::measure(const Expr& expr) {
    // Hidden functions call only earlier ones.
    while (functionExtents_.size() < model_.functions.size()) {
        const std::size_t hidden = functionExtents_.size();
        functionExtents_.emplace_back();
        functionExtents_[hidden] = measureKnown(model_.functions[hidden].body);
    }
    return measureKnown(expr);
}

Checker::Extent Checker::measureKnown(const Expr& expr) const {
    Extent whole = expr.kind == Expr::Kind::Call ? functionExtents_[expr.index] : Extent();
    for (const Expr& operand : expr.operands) {
        const Extent part = measureKnown(operand);
        whole.nodes += part.nodes;
        whole.cells += part.cells;
        whole.height = std::max(whole.height, part.height);
        whole.readsVariables = whole.readsVariables || part.readsVariables;
        whole.faulty = whole.faulty || part.faulty;
    }
    ++whole.nodes;
    ++whole.height;
    whole.cells += expr.operands.empty() ? 0 : expr.type->cells;
    whole.readsVariables = whole.readsVariables || expr.kind == Expr::Kind::Variable;
    whole.faulty = whole.faulty || isUnknown(expr.type);
    return whole;
}

// Back ends write calls out in full, so the limits hold for that size.
Checker::Extent Checker::account(const Expr& expr, Span span) {
    Extent extent = measure(expr);
    const bool wasWithinLimit = nodes_ <= limits::kExpandedNodes;
    nodes_ += extent.nodes;
    if (nodes_ > limits::kExpandedNodes) {
        if (wasWithinLimit) {
            report(span, fmt::format("with its calls written out, the model has more than {} operations",
                                     limits::kExpandedNodes));
        }
    } else if (extent.height > limits::kExpressionHeight) {
        report(span, fmt::format("with its calls written out, this chains more than {} operators",
                                 limits::kExpressionHeight));
    } else if (extent.cells > limits::kWorkingCells) {
        report(span, fmt::format("this expression handles more than {} values", limits::kWorkingCells));
    } else {
        return extent;
    }
    extent.faulty = true;
    return extent;
}

} // namespace pathfront::inline model
