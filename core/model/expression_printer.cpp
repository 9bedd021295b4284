#include "core/model/expression_printer.h"

#include "core/model/printer.h"

#include <fmt/ranges.h>

namespace pathfront {
namespace {

enum class Binding { Choice, Or, And, Equality, Order, Sum, Product, Prefix, Primary };

Binding bindingOf(const Expr& expr) {
    if (expr.kind == Expr::Kind::Conditional) {
        return Binding::Choice;
    }
    if (expr.kind != Expr::Kind::Binary) {
        return expr.kind == Expr::Kind::Unary ? Binding::Prefix : Binding::Primary;
    }
    switch (expr.op) {
    case Operator::Or: return Binding::Or;
    case Operator::And: return Binding::And;
    case Operator::Equal:
    case Operator::NotEqual: return Binding::Equality;
    case Operator::Add:
    case Operator::Subtract: return Binding::Sum;
    default: return isComparison(expr.op) ? Binding::Order : Binding::Product;
    }
}

/// An array or a record from the texts of its parts.
std::string printAggregate(const Type& type, std::vector<std::string> parts) {
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        parts[i] = type.fields[i].name + ": " + parts[i];
    }
    return type.element ? fmt::format("[{}]", fmt::join(parts, ", "))
                        : fmt::format("{} {{ {} }}", type.name, fmt::join(parts, ", "));
}

struct ExpressionPrinter {
    const Model& model;
    const std::vector<Field>& parameters;

    std::string print(const Expr& expr) const {
        using Kind = Expr::Kind;
        const std::vector<Expr>& parts = expr.operands;
        switch (expr.kind) {
        case Kind::Literal: return printLiteral(expr.value, *expr.type);
        case Kind::Constant: return model.constants[expr.index].name;
        case Kind::Variable: return model.variables[expr.index].name;
        case Kind::Parameter: return parameters[expr.index].name;
        case Kind::Unary: {
            const std::string operand = above(Binding::Prefix, parts[0]);
            return std::string(spelling(expr.op)) + (operand.starts_with('-') ? "(" + operand + ")" : operand);
        }
        case Kind::Binary: {
            const Binding binding = bindingOf(expr);
            const bool chains = bindingOf(parts[0]) == binding && !isComparison(expr.op);
            return fmt::format("{} {} {}", chains ? print(parts[0]) : above(binding, parts[0]), spelling(expr.op),
                               above(binding, parts[1]));
        }
        case Kind::Conditional:
            return fmt::format("{} ? {} : {}", above(Binding::Choice, parts[0]), above(Binding::Choice, parts[1]),
                               print(parts[2]));
        case Kind::Element: return fmt::format("{}[{}]", above(Binding::Prefix, parts[0]), print(parts[1]));
        case Kind::Field: return above(Binding::Prefix, parts[0]) + "." + parts[0].type->fields[expr.index].name;
        case Kind::Aggregate: return printAggregate(*expr.type, each(parts));
        case Kind::Call: return call(model.functions[expr.index].name, parts);
        case Kind::Abs: return call("abs", parts);
        case Kind::Min: return call("min", parts);
        case Kind::Max: return call("max", parts);
        case Kind::Length: return call("len", parts);
        case Kind::ToInt: return call("int", parts);
        case Kind::ToReal: break;
        }
        return call("real", parts);
    }

    /// In brackets unless it binds more tightly than `binding`.
    std::string above(Binding binding, const Expr& expr) const {
        return bindingOf(expr) > binding ? print(expr) : "(" + print(expr) + ")";
    }

    std::vector<std::string> each(const std::vector<Expr>& expressions) const {
        std::vector<std::string> texts;
        texts.reserve(expressions.size());
        for (const Expr& expr : expressions) {
            texts.push_back(print(expr));
        }
        return texts;
    }

    std::string call(std::string_view name, const std::vector<Expr>& arguments) const {
        return fmt::format("{}({})", name, fmt::join(each(arguments), ", "));
    }
};

} // namespace

std::string printExpression(const Model& model, const Expr& expr, const std::vector<Field>& parameters) {
    return ExpressionPrinter{model, parameters}.print(expr);
}

std::string printLiteral(const Value& value, const Type& type) {
    if (type.isScalar()) {
        return type.kind == Type::Kind::Enum ? type.name + "." + *value.as<std::string>() : printValue(value);
    }
    std::vector<std::string> parts;
    parts.reserve(type.length + type.fields.size());
    for (int i = 0; i < type.length; ++i) {
        parts.push_back(printLiteral((*value.as<Value::List>())[i], *type.element));
    }
    for (const Field& field : type.fields) {
        parts.push_back(printLiteral((*value.as<Value::Record>())[parts.size()].value, *field.type));
    }
    return printAggregate(type, std::move(parts));
}

const std::vector<Field>& parametersOf(const Model& model, int input) {
    static const std::vector<Field> none;
    return input == kNoInput ? none : model.inputs[input].parameters;
}

} // namespace pathfront
