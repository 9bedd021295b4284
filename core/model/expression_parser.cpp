#include "core/model/expression_parser.h"

#include "core/model/limits.h"

#include <fmt/format.h>

#include <charconv>

namespace pathfront {
namespace {

using SyntaxKind = ExprSyntax::Kind;

int precedence(Operator op) {
    switch (op) {
    case Operator::Or: return 1;
    case Operator::And: return 2;
    case Operator::Equal:
    case Operator::NotEqual: return 3;
    case Operator::Add:
    case Operator::Subtract: return 5;
    default: return isComparison(op) ? 4 : 6;
    }
}

std::optional<Operator> operatorSpelled(std::string_view text, Operator first, Operator last) {
    for (int op = static_cast<int>(first); op <= static_cast<int>(last); ++op) {
        if (spelling(static_cast<Operator>(op)) == text) {
            return static_cast<Operator>(op);
        }
    }
    return std::nullopt;
}

ExprSyntax wrapping(SyntaxKind kind, ExprSyntax first) {
    ExprSyntax node{.kind = kind, .span = first.span};
    node.operands.push_back(std::move(first));
    return node;
}

template <typename Number>
Value readNumber(const std::string& text, Span span, std::string_view limit) {
    Number number{};
    const char* const last = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), last, number);
    if (stop != last) {
        throw SyntaxError{span, fmt::format("'{}' is not a number", text)};
    }
    if (error != std::errc()) {
        throw SyntaxError{span, fmt::format("this number does not fit in {}", limit)};
    }
    return {number + 0}; // makes -0.0 the one zero that the language has
}

} // namespace

class ExpressionParser::Nested {
public:
    explicit Nested(ExpressionParser& parser) : nesting_(parser.nesting_) {
        if (nesting_ >= limits::kNesting) {
            throw SyntaxError{parser.tokens_.peek().span, fmt::format("this is nested more than {} deep", nesting_)};
        }
        ++nesting_;
    }

    ~Nested() { --nesting_; }

private:
    int& nesting_;
};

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
    const Nested nested(*this);
    ExprSyntax first = binary(1);
    if (const Token& next = tokens_.peek(); !tokens_.atLineStart()) {
        if (next.is("and") || next.is("&")) {
            tokens_.fail("an operator", "; did you mean '&&'?");
        }
        if (next.is("or") || next.is("|")) {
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
    while (tokens_.peek().kind == Token::Kind::Symbol) {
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

ExprSyntax ExpressionParser::unary() {
    const auto op = operatorSpelled(tokens_.peek().text, Operator::Not, Operator::Negate);
    if (!op) {
        return postfix();
    }
    const Nested nested(*this);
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
    const std::string text = (negative ? "-" : "") + std::string(token.text);
    return {.span = span,
            .literal = text.find_first_of(".eE") == std::string::npos
                           ? readNumber<std::int64_t>(text, span, "an int, which has 64 bits")
                           : readNumber<double>(text, span, "a real")};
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
        node.kind = SyntaxKind::Array;
        tokens_.list("]", [&] { node.operands.push_back(expression()); });
    } else if (tokens_.accept("{")) {
        return record(std::move(node));
    } else {
        node.kind = SyntaxKind::Name;
        node.name = tokens_.identifier("a value");
        if (first.is("not") && tokens_.peek().kind == Token::Kind::Word && !tokens_.atLineStart()) {
            throw SyntaxError{first.span, "'not' is no operator; did you mean '!'?"};
        }
        if (!tokens_.atLineStart() && tokens_.accept("(")) {
            node.kind = SyntaxKind::Call;
            tokens_.list(")", [&] { node.operands.push_back(expression()); });
        } else if (!tokens_.atLineStart() && tokens_.accept("{")) {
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
    } while (tokens_.accept(";") && !tokens_.peek().endsLine() && tokens_.peek().kind != Token::Kind::Tag);
}

void ExpressionParser::block(std::vector<StatementSyntax>& statements) {
    const Nested nested(*this);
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
    if (tokens_.accept("emit")) {
        statement.kind = StatementSyntax::Kind::Emit;
        statement.output = tokens_.name("an output's name after 'emit'");
        if (tokens_.accept("(")) {
            tokens_.list(")", [&] { statement.operands.push_back(expression()); });
        }
    } else if (tokens_.accept("if")) {
        conditional(statement);
    } else {
        assignment(statement);
    }
    statement.span.end = tokens_.end();
    return statement;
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
        const Nested nested(*this);
        statement.otherwise.push_back(this->statement());
    } else {
        block(statement.otherwise);
    }
}

void ExpressionParser::assignment(StatementSyntax& statement) {
    if (tokens_.peek().kind != Token::Kind::Word) {
        tokens_.fail("an assignment, 'emit' or 'if'");
    }
    statement.operands.push_back(postfix());
    const Token sign = tokens_.peek();
    const bool step = sign.is("++") || sign.is("--");
    if (step || (sign.text.size() == 2 && sign.text.back() == '=')) {
        statement.op = operatorSpelled(sign.text.substr(0, 1), Operator::Multiply, Operator::Subtract);
    }
    if (!statement.op && !sign.is("=")) {
        const bool likeOutput = statement.operands.front().kind == SyntaxKind::Call || sign.endsLine() || sign.is(";");
        tokens_.fail("'=' or another assignment", likeOutput ? "; to send an output, write 'emit' before it" : "");
    }
    tokens_.take();
    statement.operands.push_back(step ? ExprSyntax{.span = sign.span, .literal = {std::int64_t{1}}} : expression());
}

} // namespace pathfront
