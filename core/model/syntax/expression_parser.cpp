#include "core/model/syntax/expression_parser.h"

#include "core/model/duration.h"
#include "core/model/limits.h"
#include "core/model/placeholders.h"

#include <array>
#include <fmt/format.h>

namespace pathfront::inline model {
namespace {

using SyntaxKind = ExprSyntax::Kind;

std::optional<Operator> operatorSpelled(std::string_view text, Operator first, Operator last) {
    for (int op = static_cast<int>(first); op <= static_cast<int>(last); ++op) {
        if (spelling(static_cast<Operator>(op)) == text) {
            return static_cast<Operator>(op);
        }
    }
    return std::nullopt;
}

/// Whether `f(a, b)` may be written `a.f(b)`.
bool isMethod(std::string_view name) {
    static constexpr std::array<std::string_view, 10> kMethods = {
        "push", "pop", "remove", "keys", "values", "indexOf", "slice", "startsWith", "endsWith", "contains"};
    return std::ranges::find(kMethods, name) != kMethods.end();
}

/// Of `x in q`, `x in low..high` or `x in {a, b}`, this gives the collection or the two bounds.
std::vector<ExprSyntax> domainIn(ExprSyntax membership) {
    membership.operands.erase(membership.operands.begin());
    if (membership.kind != SyntaxKind::OneOf) {
        return std::move(membership.operands);
    }
    membership.kind = SyntaxKind::Array;
    return {std::move(membership)};
}

ExprSyntax wrapping(SyntaxKind kind, ExprSyntax first) {
    ExprSyntax node{.kind = kind, .span = first.span};
    node.operands.push_back(std::move(first));
    return node;
}

} // namespace

QScopedValueRollback<int> ExpressionParser::nest() {
    if (nesting_ >= limits::kNesting) {
        throw SyntaxError{tokens_.peek().span, fmt::format("this is nested more than {} deep", nesting_)};
    }
    return QScopedValueRollback(nesting_, nesting_ + 1);
}

ExprSyntax ExpressionParser::finished(ExprSyntax node) {
    node.span.end = tokens_.end();
    for (const ExprSyntax& operand : node.operands) {
        node.height = std::max(node.height, operand.height + 1);
    }
    if (node.height > limits::kExpressionHeight) {
        throw SyntaxError{node.span, fmt::format("this chains more than {} operators", limits::kExpressionHeight)};
    }
    return node;
}

ExprSyntax ExpressionParser::expression() {
    const auto nested = nest();
    ExprSyntax first = binary(1);
    if (const Token& next = tokens_.peek(); !tokens_.atLineStart()) {
        if (next.is("and")) {
            tokens_.fail("an operator", "; did you mean '&&'?");
        }
        if (next.is("not") && tokens_.peekSecond().is("in")) {
            tokens_.fail("an operator", "; write '!(x in ...)'");
        }
        if (next.is("or")) {
            tokens_.fail("an operator", "; did you mean '||'?");
        }
    }
    if (!tokens_.accept("?")) {
        return first;
    }
    ExprSyntax node = wrapping(SyntaxKind::Conditional, std::move(first));
    node.operands.push_back(expression());
    tokens_.expect(":", "between the two choices of '?'");
    node.operands.push_back(expression());
    return finished(std::move(node));
}

ExprSyntax ExpressionParser::condition(std::string_view close, std::string_view expected) {
    ExprSyntax node = expression();
    if (!tokens_.accept(close)) {
        tokens_.fail(expected, tokens_.peek().is("=") ? "; to compare, write '=='" : "");
    }
    return node;
}

ExprSyntax ExpressionParser::binary(int lowestPrecedence) {
    ExprSyntax left = unary();
    for (;;) {
        if (tokens_.peek().is("in") && !tokens_.atLineStart() && precedence(Operator::Less) >= lowestPrecedence) {
            left = membership(std::move(left));
            continue;
        }
        const auto op = operatorSpelled(tokens_.peek().text, Operator::Multiply, Operator::Or);
        if (!op || precedence(*op) < lowestPrecedence) {
            break;
        }
        tokens_.take();
        ExprSyntax node = wrapping(SyntaxKind::Binary, std::move(left));
        node.op = *op;
        node.operands.push_back(binary(precedence(*op) + 1));
        left = finished(std::move(node));
    }
    return left;
}

ExprSyntax ExpressionParser::sum() {
    const auto nested = nest();
    return binary(precedence(Operator::Add));
}

// Not any expression, since an action would read as a division.
ExprSyntax ExpressionParser::weight() {
    if (const Token first = tokens_.peek();
        first.kind != Token::Kind::Number && first.kind != Token::Kind::Word && !first.is("(")) {
        tokens_.fail("a number from 0 up after 'weight', such as 9");
    }
    return primary();
}

TypeSyntax ExpressionParser::type(int depth) {
    TypeSyntax type{.name = tokens_.identifier("a type, such as int")};
    const std::uint32_t begin = type.name.span.begin;
    if (type.name.text == "reusable" && tokens_.peek().kind == Token::Kind::Word && !tokens_.peek().is("in") &&
        !tokens_.atLineStart()) {
        type.reusable = type.name.span;
        type.name = tokens_.identifier("a type, such as token");
    }
    if (const bool isMap = type.name.text == "map"; (isMap || type.name.text == "list") && tokens_.accept("<")) {
        if (depth >= limits::kNesting) {
            throw SyntaxError{type.name.span, fmt::format("this type is nested more than {} deep", depth)};
        }
        const auto readItem = [&](std::string_view whatFollows) {
            type.item.push_back(this->type(depth + 1));
            if (!type.item.back().reusable.empty()) {
                type.reusable = std::exchange(type.item.back().reusable, {});
            }
            tokens_.expect(",", whatFollows);
        };
        if (isMap) {
            readItem("and the values' type, as in 'map<string, int, 8>'");
        }
        readItem(isMap ? "and the most keys that the map can hold, as in 'map<string, int, 8>'"
                       : "and the most items that the list can hold, as in 'list<int, 8>'");
        type.capacity = sum();
        tokens_.expect(">", fmt::format("after the {}'s capacity", type.name.text));
    }
    while (tokens_.accept("[")) {
        type.lengths.push_back(expression());
        tokens_.expect("]", "after the array's length");
    }
    type.span = {begin, tokens_.end()};
    return type;
}

ExprSyntax ExpressionParser::membership(ExprSyntax value) {
    tokens_.take();
    ExprSyntax node = wrapping(SyntaxKind::OneOf, std::move(value));
    if (tokens_.accept("{")) {
        tokens_.list("}", [&] { node.operands.push_back(expression()); });
        return finished(std::move(node));
    }
    node.kind = SyntaxKind::Inside;
    node.operands.push_back(binary(precedence(Operator::ShiftLeft)));
    if (tokens_.accept("..")) {
        node.kind = SyntaxKind::Within;
        node.operands.push_back(binary(precedence(Operator::ShiftLeft)));
    }
    return finished(std::move(node));
}

// An index or a division needs round brackets here, since a guard would read as the one and an action as the other.
ExprSyntax ExpressionParser::duration(std::string_view word) {
    const Token first = tokens_.peek();
    if (!startsTime(first)) {
        tokens_.fail(fmt::format("a time after '{}', such as 30s", word));
    }
    ExprSyntax node = durationTerms(precedence(Operator::Add));
    if (first.kind == Token::Kind::Number && node.kind == SyntaxKind::Literal && !first.text.ends_with('s') &&
        !first.text.ends_with('n') && !first.text.ends_with('h')) {
        throw SyntaxError{first.span, fmt::format("a time needs a unit: {0}ms, {0}s, {0}min or {0}h", first.text)};
    }
    return node;
}

ExprSyntax ExpressionParser::durationTerms(int lowestPrecedence) {
    ExprSyntax left = durationFactor();
    for (;;) {
        const auto op = operatorSpelled(tokens_.peek().text, Operator::Multiply, Operator::Or);
        if (!op || op == Operator::Divide || precedence(*op) < lowestPrecedence || tokens_.atLineStart()) {
            return left;
        }
        tokens_.take();
        ExprSyntax node = wrapping(SyntaxKind::Binary, std::move(left));
        node.op = *op;
        node.operands.push_back(durationTerms(precedence(*op) + 1));
        left = finished(std::move(node));
    }
}

ExprSyntax ExpressionParser::durationFactor() {
    ExprSyntax node = primary();
    while (!tokens_.atLineStart() && tokens_.accept(".")) {
        node = wrapping(SyntaxKind::Field, std::move(node));
        node.name = tokens_.identifier("a field after '.'");
        node = finished(std::move(node));
    }
    if (const auto unit = millisecondsIn(tokens_.peek().text)) {
        node = wrapping(SyntaxKind::Binary, std::move(node));
        node.op = Operator::Multiply;
        node.operands.push_back({.span = tokens_.take().span, .literal = {*unit}});
        return finished(std::move(node));
    }
    return node;
}

ExprSyntax ExpressionParser::unary() {
    const auto op = operatorSpelled(tokens_.peek().text, Operator::Not, Operator::Negate);
    if (!op) {
        return postfix();
    }
    const auto nested = nest();
    ExprSyntax node{.kind = SyntaxKind::Unary, .span = tokens_.take().span, .op = *op};
    if (op == Operator::Negate && tokens_.peek().kind == Token::Kind::Number) {
        return number(node.span.begin, true);
    }
    node.operands.push_back(unary());
    return finished(std::move(node));
}

ExprSyntax ExpressionParser::postfix() {
    ExprSyntax node = primary();
    while (!tokens_.atLineStart()) {
        if (tokens_.accept("[")) {
            node = wrapping(SyntaxKind::Index, std::move(node));
            node.operands.push_back(expression());
            tokens_.expect("]", "after the index");
        } else if (tokens_.accept(".")) {
            node = wrapping(SyntaxKind::Field, std::move(node));
            node.name = tokens_.identifier("a field or member after '.'");
            if (isMethod(node.name.text) && !tokens_.atLineStart() && tokens_.accept("(")) {
                node.kind = SyntaxKind::Call; // `q.push(1)` is `push(q, 1)`
                tokens_.list(")", [&] { node.operands.push_back(expression()); });
            } else if (!tokens_.atLineStart() && tokens_.peek().is("(")) {
                throw SyntaxError{
                    node.name.span,
                    fmt::format("there is no '.{}()'; a list has 'push', 'pop', 'remove', 'indexOf', 'slice', "
                                "'len(q)', 'x in q' and 'q = []', and a map also 'm[key]', 'keys' and 'values'",
                                node.name.text)};
            }
        } else {
            break;
        }
        node = finished(std::move(node));
    }
    return node;
}

ExprSyntax ExpressionParser::number(std::uint32_t begin, bool negative) {
    const Token token = tokens_.take();
    const Span span{begin, token.span.end};
    return {.span = span, .literal = parseNumber(token.text, negative, span)};
}

ExprSyntax ExpressionParser::record(ExprSyntax node) {
    node.kind = SyntaxKind::Record;
    tokens_.list("}", [&] {
        node.fields.push_back(tokens_.identifier("a field's name"));
        tokens_.expect(":", "after the field's name");
        node.operands.push_back(expression());
    });
    return finished(std::move(node));
}

void ExpressionParser::call(ExprSyntax& node) {
    node.kind = SyntaxKind::Call;
    const bool mayQuantify = node.name.text == "any" || node.name.text == "all" || node.name.text == "count";
    tokens_.list(")", [&] {
        node.operands.push_back(expression());
        if (mayQuantify && tokens_.peek().is(":")) {
            quantifier(node);
        }
    });
}

// Only the colon tells it from a call of the user's own `count`, so what stands before that was read as arguments.
void ExpressionParser::quantifier(ExprSyntax& node) {
    ExprSyntax last = std::move(node.operands.back());
    const bool hasIn =
        last.kind == SyntaxKind::Inside || last.kind == SyntaxKind::Within || last.kind == SyntaxKind::OneOf;
    node.operands.back() = hasIn ? last.operands[0] : ExprSyntax();
    for (const ExprSyntax& bound : node.operands) {
        if (bound.kind != SyntaxKind::Name || node.operands.size() > 2) {
            throw SyntaxError{node.name.span,
                              fmt::format("'{0}' is written as in '{0}(x in q: x > 0)'", node.name.text)};
        }
        node.fields.push_back(bound.name);
    }
    node.kind = SyntaxKind::Quantifier;
    node.operands = domainIn(std::move(last));
    tokens_.take();
    node.operands.push_back(expression());
    if (!tokens_.peek().is(")")) {
        tokens_.fail("')' after the condition", tokens_.peek().is("=") ? "; to compare, write '=='" : "");
    }
}

void ExpressionParser::arrayOrMap(ExprSyntax& node) {
    node.kind = SyntaxKind::Array;
    tokens_.list("]", [&] {
        if (node.operands.size() >= limits::kCells) {
            throw SyntaxError{node.span, fmt::format("an array may hold at most {} values", limits::kCells)};
        }
        node.operands.push_back(expression());
        if (node.kind == SyntaxKind::Map || (node.operands.size() == 1 && tokens_.peek().is(":"))) {
            node.kind = SyntaxKind::Map;
            tokens_.expect(":", "and a value after the key");
            node.operands.push_back(expression());
        }
    });
}

ExprSyntax ExpressionParser::primary() {
    const Token first = tokens_.peek();
    ExprSyntax node{.span = first.span};
    if (first.kind == Token::Kind::Number) {
        return number(first.span.begin, false);
    }
    if (first.kind == Token::Kind::String) {
        node.literal = {tokens_.decodeString(tokens_.take())};
    } else if (tokens_.accept("true") || tokens_.accept("false")) {
        node.literal = {first.is("true")};
    } else if (tokens_.accept("(")) {
        node = condition(")", "')' to close the bracket");
        node.span.begin = first.span.begin;
    } else if (tokens_.accept("[")) {
        arrayOrMap(node);
    } else if (tokens_.accept("{")) {
        return record(std::move(node));
    } else if (first.is("#") && readsTokens && tokens_.peekSecond().kind == Token::Kind::Number) {
        tokens_.take();
        const Value issued = number(first.span.begin, false).literal;
        node.literal = issued.as<std::int64_t>() != nullptr ? tokenValue(*issued.as<std::int64_t>()) : issued;
    } else if (first.is("new") && tokens_.peekSecond().kind == Token::Kind::Word && !tokens_.peekSecond().is("in")) {
        const auto nested = nest();
        tokens_.take();
        node.kind = SyntaxKind::New;
        node.operands.push_back(postfix());
    } else {
        node.kind = SyntaxKind::Name;
        node.name = tokens_.identifier("a value");
        if (first.is("not") && tokens_.peek().kind == Token::Kind::Word && !tokens_.atLineStart()) {
            throw SyntaxError{first.span, "'not' is no operator; did you mean '!'?"};
        }
        if (!tokens_.atLineStart() && tokens_.accept("(")) {
            call(node);
        } else if (!tokens_.atLineStart() && tokens_.depth() != loopDepth_ && tokens_.accept("{")) {
            return record(std::move(node));
        }
    }
    return finished(std::move(node));
}

void ExpressionParser::action(std::vector<StatementSyntax>& statements) {
    if (tokens_.peek().is("{")) {
        block(statements);
        return;
    }
    do {
        statements.push_back(statement());
    } while (tokens_.accept(";") && !tokens_.atDeclarationEnd() && tokens_.peek().kind != Token::Kind::Tag);
}

void ExpressionParser::block(std::vector<StatementSyntax>& statements) {
    const auto nested = nest();
    tokens_.expect("{", "to open a block");
    const int depth = tokens_.depth();
    const auto atBoundary = [&] { return tokens_.peek().is(";") || tokens_.peek().is("}") || tokens_.atLineStart(); };
    while (!tokens_.accept("}")) {
        if (tokens_.peek().endsLine()) {
            tokens_.fail("'}' to close the block");
        }
        if (tokens_.accept(";")) {
            continue;
        }
        const std::uint32_t start = tokens_.end();
        try {
            statements.push_back(statement());
            if (!atBoundary() && !tokens_.peek().endsLine()) {
                tokens_.fail("';' or a new line after the statement");
            }
        } catch (const SyntaxError& error) {
            if (tokens_.peek().endsLine()) {
                throw;
            }
            skipped_.push_back(error);
            int braces = 0;
            while (!tokens_.peek().endsLine() && (braces > 0 || !atBoundary() || tokens_.end() == start)) {
                const Token token = tokens_.take();
                braces += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
            }
            tokens_.closeBrackets(depth);
        }
    }
}

StatementSyntax ExpressionParser::statement() {
    StatementSyntax statement{.span = tokens_.peek().span};
    if (const bool raises = tokens_.peek().is("raise") && tokens_.peekSecond().isName();
        raises || tokens_.peek().is("emit")) {
        tokens_.take();
        statement.kind = raises ? StatementSyntax::Kind::Raise : StatementSyntax::Kind::Emit;
        statement.output = tokens_.name("an output's name after 'emit'");
        if (tokens_.accept("(")) {
            tokens_.list(")", [&] { statement.operands.push_back(expression()); });
        }
    } else if (tokens_.peek().is("either") && tokens_.peekSecond().is("{")) {
        tokens_.take();
        ways(statement);
        if (statement.otherwise.empty()) {
            tokens_.fail("'or' and another way", "; 'or { }' lets the system do nothing");
        }
    } else if (tokens_.peek().is("unordered") && tokens_.peekSecond().is("{")) {
        tokens_.take();
        statement.kind = StatementSyntax::Kind::Unordered;
        block(statement.then);
    } else if (tokens_.accept("if")) {
        conditional(statement);
    } else if (tokens_.peek().is("for") &&
               (tokens_.peekSecond().kind == Token::Kind::Word || tokens_.peekSecond().is("("))) {
        loop(statement);
    } else if (tokens_.peek().is("let") && tokens_.peekSecond().kind == Token::Kind::Word) {
        local(statement);
    } else {
        assignment(statement);
    }
    statement.span.end = tokens_.end();
    return statement;
}

void ExpressionParser::ways(StatementSyntax& statement) {
    const auto nested = nest();
    statement.kind = StatementSyntax::Kind::Either;
    block(statement.then);
    statement.span.end = tokens_.end();
    if (tokens_.acceptAcrossLines("or")) {
        ways(statement.otherwise.emplace_back(StatementSyntax{.span = tokens_.peek().span}));
    }
}

void ExpressionParser::conditional(StatementSyntax& statement) {
    statement.kind = StatementSyntax::Kind::If;
    tokens_.expect("(", "after 'if'");
    statement.operands.push_back(condition(")", "')' after the condition"));
    block(statement.then);
    if (!tokens_.acceptAcrossLines("else")) {
        return;
    }
    if (tokens_.peek().is("if")) {
        const auto nested = nest();
        statement.otherwise.push_back(this->statement());
    } else {
        block(statement.otherwise);
    }
}

void ExpressionParser::loop(StatementSyntax& statement) {
    statement.kind = StatementSyntax::Kind::For;
    tokens_.take();
    const bool hasBrackets = tokens_.accept("(");
    do {
        statement.names.push_back(tokens_.identifier("a name, as in 'for x in q {'"));
    } while (statement.names.size() < 2 && tokens_.accept(","));
    if (!tokens_.peek().is("in")) {
        tokens_.fail("'in' after the name, as in 'for i in 0..3 {'");
    }
    {
        const QScopedValueRollback depth(loopDepth_, tokens_.depth());
        statement.operands = domainIn(membership({.span = statement.names[0].span}));
    }
    if (hasBrackets) {
        tokens_.expect(")", "before the loop's block");
    }
    block(statement.then);
}

void ExpressionParser::local(StatementSyntax& statement) {
    statement.kind = StatementSyntax::Kind::Let;
    tokens_.take();
    statement.names.push_back(tokens_.identifier("a name after 'let'"));
    if (tokens_.accept(":")) {
        statement.type = type();
    }
    if (statement.type && !tokens_.peek().is("=")) {
        return;
    }
    tokens_.expect("=", "and a value after the name");
    ExprSyntax& value = statement.operands.emplace_back(expression());
    if (value.kind == SyntaxKind::New && value.operands[0].kind == SyntaxKind::Name &&
        value.operands[0].name.text == "token") {
        value = {.kind = SyntaxKind::NewToken, .span = value.span};
    }
}

void ExpressionParser::assignment(StatementSyntax& statement) {
    if (tokens_.peek().kind != Token::Kind::Word) {
        tokens_.fail("an assignment, 'emit' or 'if'");
    }
    statement.operands.push_back(postfix());
    if (statement.operands[0].kind == SyntaxKind::Call && !tokens_.peek().is("=")) {
        statement.kind = StatementSyntax::Kind::Call;
        return;
    }
    const Token sign = tokens_.peek();
    const bool step = sign.is("++") || sign.is("--");
    if (step || sign.text.ends_with('=')) {
        statement.op = operatorSpelled(sign.text.substr(0, sign.text.size() - 1), Operator::Multiply, Operator::BitOr);
    }
    if (!statement.op && !sign.is("=")) {
        const bool likeOutput = sign.endsLine() || sign.is(";");
        tokens_.fail("'=' or another assignment", likeOutput ? "; to send an output, write 'emit' before it" : "");
    }
    tokens_.take();
    statement.operands.push_back(step ? ExprSyntax{.span = sign.span, .literal = {std::int64_t{1}}} : expression());
}

} // namespace pathfront::inline model
