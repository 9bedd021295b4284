#include "core/model/syntax/lexer.h"

#include "core/model/limits.h"

#include <QList>
#include <QString>

#include <algorithm>
#include <array>
#include <bit>

namespace pathfront::inline model {
namespace {

enum class CharacterClass { Letter, Digit, Space, Other, Invalid };

struct Character {
    CharacterClass kind;
    std::uint32_t bytes;
};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

Character wideCharacterAt(std::string_view source, std::uint32_t offset) {
    const auto lead = static_cast<unsigned char>(source[offset]);
    const std::string_view bytes = source.substr(offset, std::clamp(std::countl_one(lead), 1, 4));
    const auto size = static_cast<std::uint32_t>(bytes.size());
    if (bytes == "\xEF\xBB\xBF") {
        return {CharacterClass::Space, size};
    }
    const QByteArrayView view(bytes);
    if (!view.isValidUtf8()) {
        return {CharacterClass::Invalid, 1};
    }
    const char32_t code = QString::fromUtf8(view).toUcs4().front();
    if (QChar::isLetterOrNumber(code) || QChar::isMark(code)) {
        return {CharacterClass::Letter, size};
    }
    return {QChar::isSpace(code) ? CharacterClass::Space : CharacterClass::Other, size};
}

Character characterAt(std::string_view source, std::uint32_t offset) {
    if (offset >= source.size()) {
        return {CharacterClass::Other, 0};
    }
    const char c = source[offset];
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_') {
        return {CharacterClass::Letter, 1};
    }
    if (isDigit(c)) {
        return {CharacterClass::Digit, 1};
    }
    if (c == ' ' || c == '\t' || c == '\f') {
        return {CharacterClass::Space, 1};
    }
    if (static_cast<unsigned char>(c) >= 0x80) {
        return wideCharacterAt(source, offset);
    }
    return {c == '\0' ? CharacterClass::Invalid : CharacterClass::Other, 1};
}

std::uint32_t firstOf(std::string_view source, std::string_view characters, std::uint32_t offset) {
    return static_cast<std::uint32_t>(std::min(source.find_first_of(characters, offset), source.size()));
}

std::uint32_t endOfWord(std::string_view source, std::uint32_t at) {
    for (;;) {
        const Character c = characterAt(source, at);
        if (c.kind != CharacterClass::Letter && c.kind != CharacterClass::Digit) {
            return at;
        }
        at += c.bytes;
    }
}

// Letters belong to the token, so that `12abc` is one bad number and not a number and a name.
std::uint32_t endOfNumber(std::string_view source, std::uint32_t at) {
    const auto digitFollows = [&] { return at + 1 < source.size() && isDigit(source[at + 1]); };
    const bool hex = isHexadecimal(source.substr(at));
    at = endOfWord(source, at);
    if (hex) {
        return at;
    }
    if (digitFollows() && source[at] == '.') {
        at = endOfWord(source, at + 1);
    }
    if (digitFollows() && (source[at] == '-' || source[at] == '+') &&
        (source[at - 1] == 'e' || source[at - 1] == 'E')) {
        at = endOfWord(source, at + 1);
    }
    return at;
}

std::pair<Token::Kind, std::uint32_t> scanString(std::string_view source, std::uint32_t at) {
    bool escaped = false;
    for (++at; at < source.size() && source[at] != '\n' && source[at] != '\r'; ++at) {
        if (source[at] == '"' && !escaped) {
            return {Token::Kind::String, at + 1};
        }
        escaped = source[at] == '\\' && !escaped;
    }
    return {Token::Kind::OpenString, at};
}

std::pair<Token::Kind, std::uint32_t> scan(std::string_view source, std::uint32_t at) {
    using Kind = Token::Kind;
    static constexpr std::array<std::string_view, 20> kPairs = {"<<", ">>", "&=", "|=", "^=", "->", "..",
                                                                "&&", "||", "==", "!=", "<=", ">=", "+=",
                                                                "-=", "*=", "/=", "%=", "++", "--"};
    if (at == source.size()) {
        return {Kind::End, at};
    }
    const std::string_view two = source.substr(at, 2);
    const Character c = characterAt(source, at);
    switch (c.kind) {
    case CharacterClass::Letter: return {Kind::Word, endOfWord(source, at)};
    case CharacterClass::Digit: return {Kind::Number, endOfNumber(source, at)};
    case CharacterClass::Invalid: return {Kind::NotUtf8, at + 1};
    default: break;
    }
    if (const std::string_view three = source.substr(at, 3); three == "<<=" || three == ">>=") {
        return {Kind::Symbol, at + 3};
    }
    switch (two.front()) {
    case '\r':
    case '\n': return {Kind::Newline, at + (two == "\r\n" ? 2 : 1)};
    case '"': return scanString(source, at);
    case '@': return {Kind::Tag, firstOf(source, " \t\r\n", at)};
    default: return {Kind::Symbol, at + (std::ranges::find(kPairs, two) != kPairs.end() ? 2 : c.bytes)};
    }
}

} // namespace

Token tokenAt(std::string_view source, std::uint32_t offset) {
    for (Character c = characterAt(source, offset); c.kind == CharacterClass::Space; c = characterAt(source, offset)) {
        offset += c.bytes;
    }
    if (source.substr(offset, 2) == "//") {
        offset = firstOf(source, "\r\n", offset);
    }
    const auto [kind, end] = scan(source, offset);
    return {kind, {offset, end}, source.substr(offset, end - offset)};
}

bool isIdentifier(std::string_view text) {
    return characterAt(text, 0).kind == CharacterClass::Letter && endOfWord(text, 0) == text.size();
}

bool isHexadecimal(std::string_view number) {
    return number.starts_with("0x") || number.starts_with("0X");
}

bool isDeclarationWord(std::string_view word) {
    static constexpr std::array<std::string_view, 12> kWords = {
        "invariant", "efsm", "machine", "const", "enum", "record", "fun", "var", "input", "output", "state", "layout"};
    return std::ranges::find(kWords, word) != kWords.end();
}

bool isTimeWord(const Token& token) {
    return token.is("after") || token.is("within");
}

bool startsTime(const Token& token) {
    return token.kind == Token::Kind::Number || token.kind == Token::Kind::Word || token.is("(");
}

bool isKeyword(std::string_view word) {
    static constexpr std::array<std::string_view, 9> kWords = {"on",   "initial", "final", "emit", "if",
                                                               "else", "in",      "true",  "false"};
    return isDeclarationWord(word) || std::ranges::find(kWords, word) != kWords.end();
}

bool hasTooManyWords(std::string_view text) {
    if (text.size() <= 2 * limits::kWords) {
        return false;
    }
    std::size_t words = 0;
    for (Token token = tokenAt(text, 0); token.kind != Token::Kind::End; token = tokenAt(text, token.span.end)) {
        words += token.isName() || token.kind == Token::Kind::Number ? 1 : 0;
    }
    return words > limits::kWords;
}

int countLineEnds(std::string_view text) {
    int count = 0;
    char before = 0;
    for (const char c : text) {
        count += c == '\r' || (c == '\n' && before != '\r') ? 1 : 0;
        before = c;
    }
    return count;
}

} // namespace pathfront::inline model
