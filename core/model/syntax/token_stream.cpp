#include "core/model/syntax/token_stream.h"

#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace pathfront::inline model {
namespace {

constexpr std::string_view kNotUtf8 = "this is not UTF-8 text; save the file as UTF-8";

std::string describeToken(const Token& token) {
    constexpr std::size_t kLongest = 60;
    if (token.endsLine()) {
        return "the end of the line";
    }
    if (token.text.size() > kLongest) {
        return token.kind == Token::Kind::String ? "a string" : "a long word";
    }
    const std::string printable = printString(token.text);
    return token.kind == Token::Kind::String ? "the string " + std::string(token.text)
                                             : "'" + printable.substr(1, printable.size() - 2) + "'";
}

} // namespace

Token TokenStream::lex(std::uint32_t offset) {
    const Token token = tokenAt(source_, offset);
    reach_ = std::max(reach_, token.span.end + kTokenLookahead);
    return token;
}

Token TokenStream::pastLineEnds(Token token) {
    while (token.kind == Token::Kind::Newline) {
        token = lex(token.span.end);
    }
    return token;
}

bool TokenStream::startsDeclaration(const Token& first) {
    if (!first.isName()) {
        return false;
    }
    const Token second = lex(first.span.end);
    if (second.is(":")) {
        Token source = lex(second.span.end);
        Token next = lex(source.span.end);
        while (source.isName() && next.is(",")) {
            source = lex(next.span.end);
            next = lex(source.span.end);
        }
        return (source.isName() || source.is("*")) && (next.is("->") || next.is("on") || next.is("after"));
    }
    if (first.is("layout")) {
        const char before = source_[first.span.begin - 1];
        return second.endsLine() && (before == '\n' || before == '\r');
    }
    return isDeclarationWord(first.text) && second.isName() && !second.is("in");
}

const Token& TokenStream::peek() {
    if (!next_) {
        next_ = lex(end_);
        nextStartsLine_ = false;
        if (depth_ > 0 && next_->kind == Token::Kind::Newline) {
            const Token later = pastLineEnds(*next_);
            if (later.kind != Token::Kind::End && !startsDeclaration(later)) {
                next_ = later;
                nextStartsLine_ = true;
            }
        }
    }
    return *next_;
}

Token TokenStream::peekSecond() {
    return lex(peek().span.end);
}

Token TokenStream::peekThird() {
    return lex(peekSecond().span.end);
}

bool TokenStream::atLineStart() {
    peek();
    return nextStartsLine_;
}

Token TokenStream::take() {
    const Token token = peek();
    if (token.endsLine()) {
        return token;
    }
    if (token.is("(") || token.is("[") || token.is("{")) {
        ++depth_;
    } else if (depth_ > 0 && (token.is(")") || token.is("]") || token.is("}"))) {
        --depth_;
    }
    end_ = token.span.end;
    next_.reset();
    return token;
}

void TokenStream::closeBrackets(int depth) {
    depth_ = std::min(depth_, depth);
    next_.reset();
}

bool TokenStream::accept(std::string_view wordOrSymbol) {
    if (!peek().is(wordOrSymbol)) {
        return false;
    }
    take();
    return true;
}

bool TokenStream::acceptAcrossLines(std::string_view word) {
    const Token later = pastLineEnds(peek());
    if (!later.is(word) || lex(later.span.end).is(":")) {
        return false;
    }
    next_ = later;
    take();
    return true;
}

void TokenStream::expect(std::string_view wordOrSymbol, std::string_view where) {
    if (!accept(wordOrSymbol)) {
        fail(fmt::format("'{}' {}", wordOrSymbol, where));
    }
}

Name TokenStream::name(std::string_view what) {
    if (peek().kind != Token::Kind::String) {
        return identifier(what);
    }
    const Token token = take();
    Name quoted{decodeString(token), token.span};
    if (quoted.text.empty()) {
        throw SyntaxError{token.span, "a name cannot be empty"};
    }
    return quoted;
}

Name TokenStream::identifier(std::string_view what) {
    if (peek().kind != Token::Kind::Word) {
        fail(what);
    }
    const Token token = take();
    return {std::string(token.text), token.span};
}

std::string TokenStream::decodeString(const Token& token) const {
    const auto decoded = nlohmann::json::parse(token.text, nullptr, false);
    if (decoded.is_string()) {
        return decoded.get<std::string>();
    }
    throw SyntaxError{token.span, R"(this string holds a bad escape, a control character or bytes that are not UTF-8; )"
                                  R"(the escapes are \" \\ \/ \b \f \n \r \t and \uXXXX)"};
}

void TokenStream::fail(std::string_view expected, std::string_view advice) {
    const Token& found = peek();
    if (found.kind == Token::Kind::NotUtf8) {
        throw SyntaxError{found.span, std::string(kNotUtf8)};
    }
    if (found.kind == Token::Kind::OpenString) {
        throw SyntaxError{found.span, "this string has no closing quote"};
    }
    if (found.is("“") || found.is("”") || found.is("'")) {
        advice = "; strings take straight double quotes (\")";
    }
    throw SyntaxError{found.endsLine() ? Span{end_, end_} : found.span,
                      fmt::format("expected {}, found {}{}", expected, describeToken(found), advice)};
}

} // namespace pathfront::inline model
