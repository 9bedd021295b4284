#include "core/model/value_parser.h"

#include "core/model/input_error.h"
#include "core/model/maps.h"
#include "core/model/spelling.h"
#include "core/model/syntax/expression_parser.h"

#include <fmt/format.h>

namespace pathfront::inline model {
namespace {

Value plainValue(const ExprSyntax& syntax) {
    switch (syntax.kind) {
    case ExprSyntax::Kind::Literal: return syntax.literal;
    case ExprSyntax::Kind::Name:
    case ExprSyntax::Kind::Field: return {syntax.name.text};
    case ExprSyntax::Kind::Array: {
        Value::List items;
        for (const ExprSyntax& item : syntax.operands) {
            items.push_back(plainValue(item));
        }
        return {std::move(items)};
    }
    case ExprSyntax::Kind::Map: {
        Value::List entries;
        for (std::size_t i = 0; i < syntax.operands.size(); i += 2) {
            entries.push_back(entryValue(plainValue(syntax.operands[i]), plainValue(syntax.operands[i + 1])));
        }
        return {std::move(entries)};
    }
    case ExprSyntax::Kind::Record: {
        Value::Record fields;
        for (std::size_t i = 0; i < syntax.fields.size(); ++i) {
            fields.push_back({syntax.fields[i].text, plainValue(syntax.operands[i])});
        }
        return {std::move(fields)};
    }
    default: throw SyntaxError{syntax.span, "expected a plain value, found an expression"};
    }
}

} // namespace

Value parseValue(std::string_view text) {
    TokenStream tokens(text);
    try {
        ExpressionParser parser(tokens);
        parser.readsTokens = true;
        Value value = plainValue(parser.expression());
        if (tokens.peek().kind != Token::Kind::End) {
            tokens.fail("the end of the value");
        }
        return value;
    } catch (const SyntaxError& error) {
        throw InputError(error.message);
    }
}

std::vector<TypedCall> parseCalls(std::string_view text) {
    std::vector<TypedCall> calls;
    for (std::size_t line = 0; line < text.size();) {
        TokenStream tokens(text.substr(line));
        ExpressionParser parser(tokens);
        parser.readsTokens = true;
        try {
            while (!tokens.peek().endsLine()) {
                if (tokens.accept(",") || tokens.accept(";")) {
                    continue;
                }
                TypedCall& call = calls.emplace_back(TypedCall{tokens.name("an input's name").text});
                if (tokens.accept("(")) {
                    tokens.list(")", [&] { call.arguments.push_back(plainValue(parser.expression())); });
                }
                while (tokens.accept("?")) {
                    const Token way = tokens.peek();
                    const Value number =
                        way.kind == Token::Kind::Number ? parseNumber(way.text, false, way.span) : Value();
                    if (number.as<std::int64_t>() == nullptr) {
                        tokens.fail("the number of a way after '?'");
                    }
                    tokens.take();
                    call.choices.push_back(*number.as<std::int64_t>() - 1);
                }
            }
        } catch (const SyntaxError& error) {
            const std::size_t character = characterCount(text.substr(0, line + error.span.begin)) + 1;
            throw InputError(fmt::format("at character {}: {}", character, error.message));
        }
        line += tokens.peek().span.end;
    }
    return calls;
}

} // namespace pathfront::inline model
