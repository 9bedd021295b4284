#pragma once

#include "core/model/source.h"

#include <string_view>

namespace pathfront::inline model {

struct Token {
    enum class Kind { End, Newline, Word, Number, String, Tag, Symbol, OpenString, NotUtf8 };

    Kind kind = Kind::End;
    Span span;
    std::string_view text;

    bool is(std::string_view wordOrSymbol) const { return text == wordOrSymbol; }

    bool isName() const { return kind == Kind::Word || kind == Kind::String; }

    bool endsLine() const { return kind == Kind::Newline || kind == Kind::End; }
};

/// The first token at or after `offset`, past spaces and a comment.
Token tokenAt(std::string_view source, std::uint32_t offset);

/// How many bytes past its end may have decided where a token ends.
constexpr std::uint32_t kTokenLookahead = 4;

bool isIdentifier(std::string_view text);
bool isHexadecimal(std::string_view number);
/// A word that starts a declaration.
bool isDeclarationWord(std::string_view word);
/// Any word with a meaning of its own somewhere in a model.
bool isKeyword(std::string_view word);
/// `after` or `within`.
bool isTimeWord(const Token& token);
/// Whether the time of a time-out can begin with it.
bool startsTime(const Token& token);

/// Past limits::kWords. Counting takes a fraction of the time of parsing, and no memory.
bool hasTooManyWords(std::string_view text);

/// Lines end in LF, CRLF or CR.
int countLineEnds(std::string_view text);

} // namespace pathfront::inline model
