#pragma once

#include "core/model/syntax/lexer.h"
#include "core/model/syntax/syntax.h"

namespace pathfront::inline model {

struct SyntaxError {
    Span span;
    std::string message;
};

/// `14`, `-2.5`, `0x1F`, or a duration such as `15min`, which is its milliseconds. Throws SyntaxError.
Value parseNumber(std::string_view digits, bool negative, Span span);

/// The tokens of one declaration, from the start of `source`. A line end finishes it, except inside brackets; there it
/// does so only if another declaration follows, which keeps a missing bracket from spoiling the rest of the file.
class TokenStream {
public:
    explicit TokenStream(std::string_view source) : source_(source) {}

    const Token& peek();
    Token peekSecond();
    Token peekThird();
    /// Whether the next token is the first on its line.
    bool atLineStart();

    /// Whether the next token ends the line, or the block that holds the declaration.
    bool atDeclarationEnd() { return peek().endsLine() || (depth_ == 0 && peek().is("}")); }

    /// Keeps count of brackets. Does not move past the end of the declaration.
    Token take();
    bool accept(std::string_view wordOrSymbol);
    /// Also from a later line.
    bool acceptAcrossLines(std::string_view word);
    void expect(std::string_view wordOrSymbol, std::string_view where);

    /// An identifier or a quoted name; `what` is for the message if there is none.
    Name name(std::string_view what);
    Name identifier(std::string_view what);
    std::string decodeString(const Token& token) const;

    /// Throws "expected ..., found ...".
    [[noreturn]] void fail(std::string_view expected, std::string_view advice = {});

    /// Reads items up to and including `close`. Commas or line ends part them.
    template <typename ReadItem>
    void list(std::string_view close, ReadItem readItem) {
        while (!accept(close)) {
            if (peek().endsLine()) {
                fail("'" + std::string(close) + "'");
            }
            readItem();
            if (!accept(",") && !peek().is(close) && !atLineStart()) {
                fail("',' or '" + std::string(close) + "'");
            }
        }
    }

    int depth() const { return depth_; }

    void closeBrackets(int depth);

    /// Where the last token taken ends.
    std::uint32_t end() const { return end_; }

    std::uint32_t reach() const { return reach_; }

private:
    Token lex(std::uint32_t offset);
    Token pastLineEnds(Token token);
    bool startsDeclaration(const Token& first);

    std::string_view source_;
    std::optional<Token> next_;
    bool nextStartsLine_ = false;
    std::uint32_t end_ = 0;
    std::uint32_t reach_ = 0;
    int depth_ = 0;
};

} // namespace pathfront::inline model
