#include "core/model/syntax/token_stream.h"

#include "core/model/duration.h"
#include "core/model/limits.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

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

constexpr std::string_view kIntLimit = "an int, which has 64 bits";

template <typename Number, typename... Base>
Number readNumber(const std::string& text, std::string_view written, Span span, std::string_view limit, Base... base) {
    Number number{};
    const char* const last = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), last, number, base...);
    if (stop != last || text.empty()) {
        const bool likeTime = stop != last && std::string_view("smhd").find(*stop) != std::string_view::npos;
        throw SyntaxError{span, fmt::format("'{}' is not a number{}", written,
                                            likeTime ? "; the units of time are ms, s, min and h" : "")};
    }
    if (error != std::errc()) {
        throw SyntaxError{span, fmt::format("this number does not fit in {}", limit)};
    }
    return number + 0; // makes -0.0 the one zero that the language has
}

std::int64_t wholeMilliseconds(double exact, Span span) {
    if (std::abs(exact) > static_cast<double>(limits::kLongestTime)) {
        throw SyntaxError{span, fmt::format("a time may be at most {} ms", limits::kLongestTime)};
    }
    if (std::abs(exact - std::round(exact)) > 1e-3) {
        throw SyntaxError{span, "a time is a whole number of milliseconds"};
    }
    return std::llround(exact);
}

} // namespace

Value parseNumber(std::string_view digits, bool negative, Span span) {
    const std::string sign = negative ? "-" : "";
    const std::string text = sign + std::string(digits);
    if (isHexadecimal(digits)) {
        return {readNumber<std::int64_t>(sign + std::string(digits.substr(2)), text, span, kIntLimit, 16)};
    }
    const std::size_t unitAt = text.find_last_of("0123456789") + 1;
    if (const auto unit = millisecondsIn(std::string_view(text).substr(unitAt))) {
        const auto count = readNumber<double>(text.substr(0, unitAt), text, span, "a real");
        return {wholeMilliseconds(count * static_cast<double>(*unit), span)};
    }
    if (text.find_first_of(".eE") == std::string::npos) {
        return {readNumber<std::int64_t>(text, text, span, kIntLimit)};
    }
    return {readNumber<double>(text, text, span, "a real")};
}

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
        return (source.isName() || source.is("*")) &&
               (next.is("->") || next.is("on") || isTimeWord(next) || next.is("when"));
    }
    if (first.is("layout")) {
        const char before = source_[first.span.begin - 1];
        return second.endsLine() && (before == '\n' || before == '\r');
    }
    const bool isProcedure = first.is("proc") && lex(second.span.end).is("(");
    return (isDeclarationWord(first.text) || isProcedure) && second.isName() && !second.is("in");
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
