#include "core/formats/models/cpp/cpp_code.h"

#include "core/engine/fault.h"
#include "core/formats/tests/cpp/cpp_text.h"
#include "core/formats/tests/text.h"
#include "core/model/name_table.h"
#include "core/model/spelling.h"
#include "core/model/string_tests.h"
#include "core/model/written_out.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

#include <bit>

namespace pathfront::inline formats::executable {
namespace {

using exporting::joined;

constexpr std::array kIntFunctions = {
    std::pair{Operator::Negate, "negate"},       std::pair{Operator::Add, "add"},
    std::pair{Operator::Subtract, "subtract"},   std::pair{Operator::Multiply, "multiply"},
    std::pair{Operator::Divide, "divide"},       std::pair{Operator::Remainder, "modulo"},
    std::pair{Operator::ShiftLeft, "shiftLeft"}, std::pair{Operator::ShiftRight, "shiftRight"}};

bool isArithmetic(const Expr& expr) {
    return std::ranges::any_of(kIntFunctions, [&](const auto& each) { return expr.is(each.first); });
}

/// Whether C++'s own operator is used, and not a function.
bool isInfix(const Expr& expr) {
    return expr.kind == Expr::Kind::Conditional || (expr.kind == Expr::Kind::Binary && !isArithmetic(expr));
}

unsigned bitOf(FaultKind kind) {
    return 1U << static_cast<unsigned>(kind);
}

unsigned ownFaults(const Expr& expr) {
    if (expr.kind == Expr::Kind::Element) {
        return bitOf(indexFault(expr));
    }
    if (!isArithmetic(expr)) {
        return expr.kind == Expr::Kind::Abs || expr.kind == Expr::Kind::ToInt ? bitOf(FaultKind::Overflow) : 0;
    }
    if (expr.type->kind == Type::Kind::String) {
        return bitOf(FaultKind::LongString);
    }
    return bitOf(expr.type->kind == Type::Kind::Real ? FaultKind::NotFinite : FaultKind::Overflow) |
           (expr.is(Operator::Divide) || expr.is(Operator::Remainder) ? bitOf(FaultKind::DivisionByZero) : 0) |
           (isBitwise(expr.op) ? bitOf(FaultKind::BadShift) : 0);
}

std::string arithmetic(const Expr& expr, const std::vector<std::string>& operands) {
    const std::string list = fmt::format("{}", fmt::join(operands, ", "));
    if (expr.type->kind == Type::Kind::String) {
        return "pf::join(" + list + ")";
    }
    if (expr.type->kind == Type::Kind::Int) {
        const std::string call = fmt::format("pf::{}({})", nameIn(kIntFunctions, expr.op), list);
        return expr.type->isToken() ? "Token{" + call + "}" : call;
    }
    if (expr.is(Operator::Divide) || expr.is(Operator::Remainder)) {
        return fmt::format("pf::{}Real({})", nameIn(kIntFunctions, expr.op), list);
    }
    return fmt::format("pf::checked({} {} {})", operands.size() == 1 ? "0.0" : operands.front(), spelling(expr.op),
                       operands.back());
}

bool isPartlyUnchecked(const Expr& expr) {
    return expr.role == Expr::Role::Unchecked ||
           (expr.kind == Expr::Kind::Aggregate && std::ranges::any_of(expr.operands, isPartlyUnchecked));
}

} // namespace

CppCode::CppCode(const Model& model, const CppNames& names) : model_(model), names_(names) {}

CppCode::Faults CppCode::faultsOf(const Expr& expr) const {
    if (const auto known = faults_.find(&expr); known != faults_.end()) {
        return known->second;
    }
    Faults faults = expr.kind == Expr::Kind::Call ? faultsOf(model_.functions[expr.index].body) : ownFaults(expr);
    for (const Expr& operand : expr.operands) {
        faults |= faultsOf(operand);
    }
    return faults_[&expr] = faults;
}

// C++ evaluates most operands in any order, which shows only if two of them can fault in different ways.
bool CppCode::orderMatters(const std::vector<Expr>& operands) const {
    Faults all = 0;
    int risky = 0;
    for (const Expr& operand : operands) {
        all |= faultsOf(operand);
        risky += faultsOf(operand) != 0 ? 1 : 0;
    }
    return risky > 1 && std::popcount(all) > 1;
}

std::string CppCode::operand(const Expr& expr) const {
    return isInfix(expr) ? "(" + expression(expr) + ")" : expression(expr);
}

std::string CppCode::expression(const Expr& expr) const {
    if (blame_ && !isBlamed_ && !expr.isLogical() && !expr.span.empty() && faultsOf(expr) != 0) {
        isBlamed_ = true;
        const std::string text = expression(expr);
        isBlamed_ = false;
        return fmt::format("(blame({}), {})", exporting::cppQuoted(blame_(expr.span)), text);
    }
    switch (expr.kind) {
    case Expr::Kind::Literal: return names_.literal(expr.value, *expr.type);
    case Expr::Kind::Constant: return "constants::" + names_.constants[expr.index];
    case Expr::Kind::Variable: return "vars_." + names_.variables[expr.index];
    case Expr::Kind::Parameter: return parameters_[expr.index];
    default: break;
    }
    const bool anyOrder = (expr.kind == Expr::Kind::Binary && !expr.isLogical()) || expr.kind == Expr::Kind::Call ||
                          isStringTest(expr.kind);
    const bool staged = anyOrder && orderMatters(expr.operands);
    std::string stages;
    Texts operands;
    for (const Expr& part : expr.operands) {
        const bool readsWell = expr.isLogical() && !expr.is(Operator::Not) && part.kind == Expr::Kind::Binary &&
                               (isComparison(part.op) || part.op == expr.op);
        // `!a == b` would draw a warning.
        operands.push_back(readsWell                                         ? expression(part)
                           : part.is(Operator::Not) && isComparison(expr.op) ? "(" + expression(part) + ")"
                                                                             : operand(part));
        if (staged && faultsOf(part) != 0) {
            const std::string name = fmt::format("operand{}_", operands.size());
            stages += fmt::format("const auto {} = {}; ", name, std::exchange(operands.back(), name));
        }
    }
    const std::string text = operation(expr, operands);
    return staged ? fmt::format("[&] {{ {}return {}; }}()", stages, text) : text;
}

std::string CppCode::operation(const Expr& expr, const Texts& operands) const {
    const std::string list = fmt::format("{}", fmt::join(operands, ", "));
    const bool fromReal = !operands.empty() && expr.operands[0].type->kind == Type::Kind::Real;
    switch (expr.kind) {
    case Expr::Kind::Conditional: return fmt::format("{} ? {} : {}", operands[0], operands[1], operands[2]);
    case Expr::Kind::Call: return names_.functions[expr.index] + "(" + list + ")";
    case Expr::Kind::Field: return operands[0] + "." + names_.partsOf(*expr.operands[0].type)[expr.index];
    case Expr::Kind::Aggregate: return names_.aggregate(*expr.type, list);
    case Expr::Kind::Abs: return (fromReal ? "std::abs(" : "pf::absolute(") + list + ")";
    case Expr::Kind::Min: return fmt::format("std::min<{}>({{{}}})", names_.type(*expr.type), list);
    case Expr::Kind::Max: return fmt::format("std::max<{}>({{{}}})", names_.type(*expr.type), list);
    case Expr::Kind::Length: return "pf::length(" + list + ")";
    case Expr::Kind::StartsWith: return "pf::startsWith(" + list + ")";
    case Expr::Kind::EndsWith: return "pf::endsWith(" + list + ")";
    case Expr::Kind::Contains: return "pf::contains(" + list + ")";
    case Expr::Kind::ToInt: return fromReal ? "pf::toInt(" + list + ")" : list;
    case Expr::Kind::ToReal: return "static_cast<double>(" + list + ")";
    case Expr::Kind::Element: {
        const FaultKind fault = indexFault(expr);
        const std::string words = fault == FaultKind::BadIndex ? "" : ", " + exporting::cppQuoted(describe(fault));
        return orderMatters(expr.operands) ? fmt::format("pf::indexing({})({}{})", operands[0], operands[1], words)
                                           : "pf::at(" + list + words + ")";
    }
    default: break;
    }
    if (isArithmetic(expr)) {
        return arithmetic(expr, operands);
    }
    return expr.is(Operator::Not) ? "!" + list : fmt::format("{} {} {}", operands[0], spelling(expr.op), operands[1]);
}

std::string CppCode::outputValue(const Expr& expr) const {
    if (!isPartlyUnchecked(expr)) {
        return "valueOf(" + expression(expr) + ")";
    }
    if (expr.role == Expr::Role::Unchecked) {
        return "Value()";
    }
    std::span<const Expr> parts = expr.operands;
    if (expr.type->isList()) {
        parts = std::span(parts[kListItems].operands).first(*parts[kListLength].value.as<std::int64_t>());
    }
    const std::string items = joined(parts, [this](const Expr& part) { return outputValue(part); });
    return expr.type->element || expr.type->isList()
               ? "pf::listOf({" + items + "})"
               : fmt::format("pf::recordOf({{{}}}, {{{}}})", joined(namesOf(expr.type->fields), CppNames::string),
                             items);
}

std::string CppCode::statements(const std::vector<Statement>& statements, const std::string& indent) const {
    return joined(statements, [&](const Statement& each) { return statement(each, indent); }, "");
}

std::string CppCode::statement(const Statement& statement, const std::string& indent) const {
    const std::vector<Expr>& operands = statement.operands;
    if (statement.kind == Statement::Kind::Assign) {
        return fmt::format(orderMatters(operands) ? fmt::runtime("{}{{ auto& place_ = {}; place_ = {}; }}\n")
                                                  : fmt::runtime("{}{} = {};\n"),
                           indent, expression(operands[0]), expression(operands[1]));
    }
    if (statement.kind == Statement::Kind::Emit) {
        const std::string arguments = joined(operands, [this](const Expr& each) { return outputValue(each); });
        return fmt::format("{}give({}{});\n", indent, CppNames::string(model_.outputs[statement.output].name),
                           operands.empty() ? "" : ", {" + arguments + "}");
    }
    if (!statement.spelling.empty()) {
        return indent + exporting::cppComment(exporting::oneLine(statement.spelling)) + "\n" +
               statements(statement.then, indent);
    }
    if (statement.form == Statement::Form::Round && alwaysRuns(statement)) {
        return statements(statement.then, indent);
    }
    const std::string inner = indent + "    ";
    return fmt::format(
        "{0}if ({1}) {{\n{2}{3}{0}}}\n", indent, expression(operands[0]), statements(statement.then, inner),
        statement.otherwise.empty() ? "" : indent + "} else {\n" + statements(statement.otherwise, inner));
}

} // namespace pathfront::inline formats::executable
