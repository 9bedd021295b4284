#include "core/formats/models/writing/code_printer.h"

#include "core/formats/tests/text.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/maps.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/written_out.h"

#include <fmt/ranges.h>

#include <algorithm>

// The dialects share their operators, so a tree is rewritten for the model's own printer, which places the brackets.
// What that printer cannot spell is handed to it as the name of a parameter.

namespace pathfront::inline formats::writers {
namespace {

/// A list's `length` would be taken for that of an array.
std::string fieldNameIn(const Type& type, std::size_t field) {
    return type.isList() && field == kListLength ? "count" : type.fields[field].name;
}

std::string aggregateIn(CodeDialect dialect, const Type& type, std::vector<std::string> parts) {
    const bool sharp = dialect == CodeDialect::CSharp;
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        parts[i] = fieldNameIn(type, i) + (sharp ? " = " : ": ") + parts[i];
    }
    const std::string list = fmt::to_string(fmt::join(parts, ", "));
    if (sharp) {
        return (type.element                     ? "new[]"
                : type.isList() || isEntry(type) ? "new"
                                                 : "new " + type.name) +
               " { " + list + " }";
    }
    return type.element ? "[" + list + "]" : "{ " + list + " }";
}

} // namespace

std::string CodePrinter::expression(const Expr& expr, int input) {
    input_ = input;
    pieces_.clear();
    return print(rewritten(expr, nullptr));
}

std::string CodePrinter::copy(const Expr& expr, int input) {
    const std::string text = expression(expr, input);
    const auto isScalar = [](const Expr& part) { return part.type->isScalar(); };
    const bool fresh =
        isScalar(expr) || (expr.kind == Expr::Kind::Aggregate && std::ranges::all_of(expr.operands, isScalar));
    return fresh || dialect_ != CodeDialect::JavaScript ? text : "JSON.parse(JSON.stringify(" + text + "))";
}

std::string CodePrinter::literal(const Value& value, const Type& type) const {
    if (type.isScalar()) {
        return printValue(value);
    }
    std::vector<std::string> parts;
    parts.reserve(type.length + type.fields.size());
    for (int i = 0; i < type.length; ++i) {
        parts.push_back(literal((*value.as<Value::List>())[i], *type.element));
    }
    for (const Field& field : type.fields) {
        parts.push_back(literal((*value.as<Value::Record>())[parts.size()].value, *field.type));
    }
    return aggregateIn(dialect_, type, std::move(parts));
}

std::vector<std::pair<std::string, std::string>> CodePrinter::firstValues() const {
    std::vector<std::pair<std::string, std::string>> values;
    values.reserve(model_.constants.size() + model_.variables.size());
    for (const Constant& constant : model_.constants) {
        values.emplace_back(names_.constants[values.size()], literal(constant.value, *constant.type));
    }
    for (std::size_t i = 0; i < model_.variables.size(); ++i) {
        if (std::ranges::count(model_.places, static_cast<int>(i)) == 0) {
            values.emplace_back(names_.variables[i], literal(model_.variables[i].initial, *model_.variables[i].type));
        }
    }
    return values;
}

std::string CodePrinter::statement(const Statement& statement, int input) {
    const std::vector<Expr>& operands = statement.operands;
    if (!statement.spelling.empty() || (statement.form == Statement::Form::Round && alwaysRuns(statement))) {
        return block(statement.then, input);
    }
    if (statement.kind == Statement::Kind::If) {
        const std::string text = "if (" + expression(operands[0], input) + ") { " + block(statement.then, input) + " }";
        return statement.otherwise.empty() ? text : text + " else { " + block(statement.otherwise, input) + " }";
    }
    if (statement.kind == Statement::Kind::Assign) {
        return expression(operands[0], input) + " = " + copy(operands[1], input);
    }
    const std::string arguments =
        exporting::joined(operands, [&](const Expr& each) { return expression(each, input); });
    const bool own = dialect_ == CodeDialect::Own;
    const std::string name = statement.kind == Statement::Kind::Raise
                                 ? "raise " + names_.events[statement.output]
                                 : (own ? "emit " : "") + names_.outputs[statement.output];
    return own && operands.empty() ? name : fmt::format("{}({})", name, arguments);
}

std::string CodePrinter::block(const std::vector<Statement>& statements, int input) {
    std::vector<std::string> texts;
    for (const Statement& each : statements) {
        if (!each.storesParameter || dialect_ != CodeDialect::Own) {
            texts.push_back(statement(each, input));
        }
    }
    std::erase(texts, "");
    return fmt::to_string(fmt::join(texts, "; "));
}

Expr CodePrinter::rewritten(const Expr& expr, const Frame* frame) {
    if (++nodes_ > limits::kExpandedNodes) {
        throw InputError(fmt::format("written out for this format, the guards and actions have more than {} operations",
                                     limits::kExpandedNodes));
    }
    if (expr.role == Expr::Role::Active) {
        const std::string& state = names_.states[expr.index];
        return verbatim(dialect_ == CodeDialect::Own ? "active(" + state + ")" : "In('" + state + "')");
    }
    switch (expr.kind) {
    case Expr::Kind::Literal: return verbatim(literal(expr.value, *expr.type));
    case Expr::Kind::Constant: return verbatim(names_.constants[expr.index]);
    case Expr::Kind::Variable: return verbatim(names_.variables[expr.index]);
    case Expr::Kind::Parameter:
        return frame != nullptr ? rewritten(frame->call.operands[expr.index], frame->outer)
                                : verbatim(names_.parameters[input_][expr.index]);
    case Expr::Kind::Call: {
        const Frame inner{expr, frame};
        return rewritten(model_.functions[expr.index].body, &inner);
    }
    default: break;
    }
    Expr result{.kind = expr.kind, .type = expr.type, .op = expr.op, .index = expr.index};
    for (const Expr& operand : expr.operands) {
        result.operands.push_back(rewritten(operand, frame));
        result.operands.back().type = operand.type;
    }
    return operation(std::move(result));
}

Expr CodePrinter::operation(Expr expr) {
    if (expr.kind == Expr::Kind::Aggregate) {
        std::vector<std::string> parts;
        std::ranges::transform(expr.operands, std::back_inserter(parts), [this](auto& part) { return print(part); });
        return verbatim(aggregateIn(dialect_, *expr.type, std::move(parts)));
    }
    if (expr.kind == Expr::Kind::Field && expr.operands[0].type->isList()) {
        return member(expr.operands[0], fieldNameIn(*expr.operands[0].type, expr.index));
    }
    if (dialect_ == CodeDialect::Own) {
        return expr;
    }
    const bool script = dialect_ == CodeDialect::JavaScript;
    if (script && expr.is(Operator::Divide) && expr.type->kind == Type::Kind::Int) {
        return call("Math.trunc", {expr});
    }
    if (!script && (expr.is(Operator::ShiftLeft) || expr.is(Operator::ShiftRight))) {
        expr.operands = {call("(long)", {expr.operands[0]}), call("(int)", {expr.operands[1]})};
    }
    if (expr.kind == Expr::Kind::Binary && isComparison(expr.op)) {
        const Type& compared = *expr.operands[0].type;
        if (script && !compared.isScalar()) {
            expr.operands = {call("JSON.stringify", {expr.operands[0]}), call("JSON.stringify", {expr.operands[1]})};
        } else if (!script && compared.kind == Type::Kind::String && expr.op < Operator::Equal) {
            expr.operands = {call("string.CompareOrdinal", expr.operands), verbatim("0")};
        }
    }
    return expr.kind < Expr::Kind::Abs ? std::move(expr) : builtIn(expr);
}

Expr CodePrinter::builtIn(const Expr& expr) {
    usedLibrary_ = true;
    const bool script = dialect_ == CodeDialect::JavaScript;
    const Expr& first = expr.operands[0];
    switch (expr.kind) {
    case Expr::Kind::Abs: return call(script ? "Math.abs" : "Math.Abs", {first});
    case Expr::Kind::ToInt: return call(script ? "Math.trunc" : "(long)", {first});
    case Expr::Kind::ToReal: return script ? first : call("(double)", {first});
    case Expr::Kind::Length: return member(first, script ? "length" : "Length");
    case Expr::Kind::StartsWith:
    case Expr::Kind::EndsWith: {
        const bool starts = expr.kind == Expr::Kind::StartsWith;
        const std::string part = print(expr.operands[1]);
        return member(first, script ? fmt::format("{}With({})", starts ? "starts" : "ends", part)
                                    : fmt::format("{}With({}, System.StringComparison.Ordinal)",
                                                  starts ? "Starts" : "Ends", part));
    }
    case Expr::Kind::Contains:
        // The JavaScript of some SCXML interpreters is too old for `includes`.
        return script ? verbatim("(" + print(member(first, "indexOf(" + print(expr.operands[1]) + ")")) + " >= 0)")
                      : member(first, "Contains(" + print(expr.operands[1]) + ")");
    default: break;
    }
    const bool least = expr.kind == Expr::Kind::Min;
    if (script) {
        return call(least ? "Math.min" : "Math.max", expr.operands);
    }
    std::string text;
    for (std::size_t i = 0; i + 1 < expr.operands.size(); ++i) {
        text += (least ? "Math.Min(" : "Math.Max(") + print(expr.operands[i]) + ", ";
    }
    return verbatim(text + print(expr.operands.back()) + std::string(expr.operands.size() - 1, ')'));
}

Expr CodePrinter::member(const Expr& owner, const std::string& name) {
    return verbatim((owner.kind == Expr::Kind::Parameter ? print(owner) : "(" + print(owner) + ")") + "." + name);
}

Expr CodePrinter::verbatim(std::string text) {
    pieces_.push_back({.name = std::move(text)});
    return {.kind = Expr::Kind::Parameter, .index = static_cast<int>(pieces_.size()) - 1};
}

Expr CodePrinter::call(std::string_view name, const std::vector<Expr>& arguments) {
    usedLibrary_ = true;
    const std::string list = exporting::joined(arguments, [this](const Expr& argument) { return print(argument); });
    return verbatim(fmt::format("{}({})", name, list));
}

std::string CodePrinter::print(const Expr& rewritten) const {
    return printExpression(model_, rewritten, pieces_);
}

} // namespace pathfront::inline formats::writers
