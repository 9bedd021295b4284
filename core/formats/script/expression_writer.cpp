#include "core/formats/script/expression_writer.h"

#include "core/formats/import/scanning.h"
#include "core/model/print/printer.h"
#include "core/model/syntax/lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline formats::importing {
namespace {

std::string_view functionCalled(std::string_view name) {
    static const std::map<std::string_view, std::string_view> kFunctions = {
        {"floor", "fun floor(x: real): int = int(x) > x ? int(x) - 1 : int(x)"},
        {"ceil", "fun ceil(x: real): int = int(x) < x ? int(x) + 1 : int(x)"},
        {"round", "fun round(x: real): int = int(x + 0.5) > x + 0.5 ? int(x + 0.5) - 1 : int(x + 0.5)"},
        {"sign", "fun sign(x: real): int = x > 0 ? 1 : x < 0 ? -1 : 0"}};
    return kFunctions.at(name);
}

bool isOfWholeNumbers(const ScriptExpr& code) {
    return std::ranges::all_of(code.parts,
                               [](const ScriptExpr& part) { return part.shape.is(InferredType::Kind::Int); });
}

bool isJunction(const ScriptExpr& code) {
    return code.is(Operator::And) || code.is(Operator::Or);
}

} // namespace

std::string negationOf(const std::string& condition) {
    if (condition.starts_with('!') && isIdentifier(condition.substr(1))) {
        return condition.substr(1);
    }
    const bool isTest = condition.starts_with("active(") && findOutside(condition, ")", 7) == condition.size() - 1;
    return isIdentifier(condition) || isTest ? "!" + condition : "!(" + condition + ")";
}

void ExpressionWriter::remark(int line, std::string message) {
    if (remarked_.insert(message).second) {
        program_.remarks.push_back({line > 0 ? line : move_->line, std::move(message), move_->name});
    }
}

ExpressionWriter::Level ExpressionWriter::levelOf(Operator op) {
    switch (op) {
    case Operator::Or: return Level::Or;
    case Operator::And: return Level::And;
    case Operator::BitOr: return Level::BitOr;
    case Operator::BitXor: return Level::BitXor;
    case Operator::BitAnd: return Level::BitAnd;
    case Operator::ShiftLeft:
    case Operator::ShiftRight: return Level::Shift;
    case Operator::Equal:
    case Operator::NotEqual: return Level::Equality;
    case Operator::Add:
    case Operator::Subtract: return Level::Sum;
    default: return isComparison(op) ? Level::Order : Level::Product;
    }
}

ExpressionWriter::Written ExpressionWriter::negated(const Written& condition) {
    return {negationOf(condition.text), Level::Prefix};
}

ExpressionWriter::Written ExpressionWriter::joined(const Written& left, Operator op, const Written& right) {
    const Level level = levelOf(op);
    const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
    return {fmt::format("{} {} {}", left.within(isComparison(op) ? Level::Sum : level), pathfront::spelling(op),
                        right.within(tighter)),
            level};
}

ExpressionWriter::Written ExpressionWriter::name(const ScriptExpr& code) {
    const ScriptSymbol& slot = program_.slots[code.slot];
    if (slot.role == ScriptSymbol::Role::Symbol) {
        const std::string text = printString(slot.name.substr(slot.name.rfind('.') + 1));
        remark(code.line, fmt::format("nothing sets '{}', so it is taken as the value {}", slot.name, text));
        return {text};
    }
    if (slot.role != ScriptSymbol::Role::Variable) {
        move_->parameters.push_back(code.slot);
    }
    const bool isCondition = slot.shape.is(InferredType::Kind::Bool);
    if (slot.role == ScriptSymbol::Role::Given) {
        remark(code.line, fmt::format("nothing sets '{}', so it is a {} that the tester arranges", slot.name,
                                      isCondition ? "condition" : "value"));
    }
    untranslated_ += slot.role == ScriptSymbol::Role::Unknown ? 1 : 0;
    return {slot.identifier};
}

ExpressionWriter::Written ExpressionWriter::binary(const ScriptExpr& code) {
    if (isJunction(code)) {
        return truthOf(code);
    }
    if (code.op == Operator::ShiftLeft) {
        remark(code.line, "'<<' is taken to shift 64 bits, which may be more than the source's language has");
    }
    Written left = written(code.parts[0]);
    if (code.op == Operator::Divide && code.shape.is(InferredType::Kind::Real) && isOfWholeNumbers(code)) {
        left = {"real(" + left.text + ")"};
    }
    return joined(left, code.op, written(code.parts[1]));
}

std::string ExpressionWriter::list(const ScriptExpr& code) {
    std::string text;
    for (const ScriptExpr& part : code.parts) {
        text += (text.empty() ? "" : ", ") + value(part);
    }
    return text;
}

ExpressionWriter::Written ExpressionWriter::call(const ScriptExpr& code) {
    const std::string called = builtInName(code);
    const ScriptExpr& first = code.parts[0];
    if (called == kBlankValue) {
        return {code.shape.isNumber() ? "0" : code.shape.is(InferredType::Kind::Bool) ? "false" : "\"\""};
    }
    if (called == kMembership) {
        const std::string item = written(first).within(Level::Sum);
        return {item + " in " + written(code.parts[1]).within(Level::Sum), Level::Order};
    }
    if (called == "pow") {
        const std::int64_t times = *code.parts[1].literal.as<std::int64_t>();
        std::string product = times == 0 ? "1" : "x";
        for (std::int64_t i = 1; i < times; ++i) {
            product += " * x";
        }
        const std::string type = spelling(code.shape);
        const std::string function = fmt::format("{}Power{}", type, times);
        program_.functions.insert(fmt::format("fun {0}(x: {1}): {1} = {2}", function, type, product));
        return {function + "(" + value(first) + ")"};
    }
    if (called == "len" || called == "abs" || called == "min" || called == "max") {
        return {fmt::format("{}({})", called, list(code))};
    }
    if (called != "sign" && first.shape == code.shape) {
        return written(first);
    }
    if (called == "int" || called == "trunc" || called == "parseInt") {
        if (!first.is(Operator::Divide) || !isOfWholeNumbers(first)) {
            return {"int(" + value(first) + ")"};
        }
        const Written dividend = written(first.parts[0]);
        return joined(dividend, Operator::Divide, written(first.parts[1]));
    }
    if (code.shape.is(InferredType::Kind::Real)) {
        return {"real(" + value(first) + ")"};
    }
    program_.functions.emplace(functionCalled(called));
    return {fmt::format("{}({})", called, value(first))};
}

ExpressionWriter::Written ExpressionWriter::written(const ScriptExpr& code) {
    switch (code.kind) {
    case ScriptExpr::Kind::Name: return name(code);
    case ScriptExpr::Kind::Unary:
        return code.op == Operator::Not
                   ? truthOf(code)
                   : Written{std::string(pathfront::spelling(code.op)) + written(code.parts[0]).within(Level::Atom),
                             Level::Prefix};
    case ScriptExpr::Kind::Active: return {"active(" + printName(code.name) + ")"};
    case ScriptExpr::Kind::Binary: return binary(code);
    case ScriptExpr::Kind::Conditional: {
        std::string text = truthOf(code.parts[0]).within(Level::Or) + " ? ";
        text += written(code.parts[1]).within(Level::Or) + " : ";
        return {text + value(code.parts[2]), Level::Choice};
    }
    case ScriptExpr::Kind::Call: return call(code);
    case ScriptExpr::Kind::Index: {
        const std::string array = written(code.parts[0]).within(Level::Atom);
        const std::string index = value(code.parts[1]);
        return {array +
                (code.parts[1].shape.is(InferredType::Kind::Real) ? "[int(" + index + ")]" : "[" + index + "]")};
    }
    case ScriptExpr::Kind::Array: return {"[" + list(code) + "]"};
    default: return {printValue(code.literal)};
    }
}

ExpressionWriter::Written ExpressionWriter::conditionCalled(const std::string& text) {
    std::string key;
    for (const CodeToken& token : tokensOf(text)) {
        key.append(token.text) += ' ';
    }
    const auto [entry, fresh] = conditions_.try_emplace(key);
    if (fresh) {
        const std::string identifier = program_.identifiers.take(identifierFor(text));
        entry->second = program_.add({.name = text, .shape = {InferredType::Kind::Bool}, .identifier = identifier});
        remark(0, fmt::format("'{}' is not translated; the tester arranges it, as the parameter {}", excerptOf(text),
                              identifier));
    }
    ++untranslated_;
    move_->parameters.push_back(entry->second);
    return {program_.slots[entry->second].identifier};
}

// A comparison and its opposite are one condition.
ExpressionWriter::Written ExpressionWriter::leftToTester(const ScriptExpr& code) {
    if (code.kind != ScriptExpr::Kind::Binary || !isComparison(code.op) || code.name.empty()) {
        return conditionCalled(std::string(code.source));
    }
    const ScriptExpr& right = code.parts[1];
    if (const bool* truth = right.kind == ScriptExpr::Kind::Literal ? right.literal.as<bool>() : nullptr;
        truth != nullptr && levelOf(code.op) == Level::Equality && !code.parts[0].shape.isKnown()) {
        const Written left = truthOf(code.parts[0]);
        return *truth == (code.op == Operator::Equal) ? left : negated(left);
    }
    const bool turned =
        code.op == Operator::NotEqual || code.op == Operator::LessEqual || code.op == Operator::GreaterEqual;
    const Written plain = conditionCalled(fmt::format(
        "{} {} {}", code.parts[0].source, pathfront::spelling(turned ? opposite(code.op) : code.op), right.source));
    return turned ? negated(plain) : plain;
}

// "on-line" and "timeout/error" only look like arithmetic.
bool ExpressionWriter::isProse(const ScriptExpr& code) const {
    const auto isSet = [&](const ScriptExpr& node) {
        return node.kind == ScriptExpr::Kind::Name && !program_.names(node, ScriptSymbol::Role::Given);
    };
    return code.kind == ScriptExpr::Kind::Binary && !isBitwise(code.op) && !hasNode(code, isSet);
}

ExpressionWriter::Written ExpressionWriter::oneOf(const ScriptExpr& code) {
    std::string text = written(code.parts[0].parts[0]).within(Level::Sum) + " in {";
    for (const ScriptExpr& comparison : code.parts) {
        text += (&comparison == code.parts.data() ? "" : ", ") + value(comparison.parts[1]);
    }
    return {text + "}", Level::Order};
}

ExpressionWriter::Written ExpressionWriter::truthOf(const ScriptExpr& code) {
    if (code.is(Operator::Or) && code.name == kMembership) {
        return code.shape.is(InferredType::Kind::Bool) ? oneOf(code) : conditionCalled(std::string(code.source));
    }
    if (code.is(Operator::Not)) {
        return negated(truthOf(code.parts[0]));
    }
    if (isJunction(code)) {
        Written all{{}, levelOf(code.op)};
        for (const ScriptExpr& part : code.parts) {
            all.text += all.text.empty() ? "" : fmt::format(" {} ", pathfront::spelling(code.op));
            all.text += truthOf(part).within(all.level);
        }
        return all;
    }
    if (code.shape.is(InferredType::Kind::Bool)) {
        // A word that nothing sets is free text.
        untranslated_ += program_.names(code, ScriptSymbol::Role::Given) ? 1 : 0;
        return written(code);
    }
    if ((code.shape.isNumber() && !isProse(code)) || code.shape.is(InferredType::Kind::String)) {
        return joined(written(code), Operator::NotEqual, {code.shape.isNumber() ? "0" : "\"\""});
    }
    return leftToTester(code);
}

std::vector<std::string> ExpressionWriter::conjuncts(const ScriptExpr& code) {
    if (!code.is(Operator::And)) {
        return {truthOf(code).within(Level::And)};
    }
    std::vector<std::string> all;
    for (const ScriptExpr& part : code.parts) {
        std::ranges::move(conjuncts(part), std::back_inserter(all));
    }
    return all;
}

} // namespace pathfront::inline formats::importing
