#include "core/formats/script/script_expr.h"

#include "core/formats/import/scanning.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace pathfront::inline formats::importing {
namespace {

constexpr std::array<std::string_view, 35> kLongSymbols = {
    "===", "!==", "<<=", ">>=", "<<", ">>", "..", "==", "!=", "<>", "<=", ">=", "&&", "||", "++", "--", "+=", "-=",
    "*=",  "/=",  "%=",  "|=",  "&=", "^=", ":=", "->", "::", "**", "=>", "≤",  "≥",  "≠",  "∧",  "∨",  "¬"};

bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

std::size_t longSymbolAt(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    const auto symbol =
        std::ranges::find_if(kLongSymbols, [&](auto s) { return s[0] == rest[0] && rest.starts_with(s); });
    return symbol == kLongSymbols.end() ? 0 : symbol->size();
}

bool isWordByteAt(std::string_view text, std::size_t at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    return byte >= 0x80 ? longSymbolAt(text, at) == 0 : std::isalnum(byte) != 0 || byte == '_' || byte == '$';
}

CodeToken codeTokenAt(std::string_view text, std::size_t at) {
    std::size_t end = endOfQuoted(text, at);
    if (end > at) {
        return {CodeToken::Kind::String, text.substr(at, end - at)};
    }
    const bool number = isDigitAt(text, at) || (text[at] == '.' && isDigitAt(text, at + 1));
    const auto continuesNumber = [&] {
        const bool sign = (text[end] == '-' || text[end] == '+') && (text[end - 1] == 'e' || text[end - 1] == 'E');
        return (text[end] == '.' && text.substr(end, 2) != "..") || sign;
    };
    while (end < text.size() && (isWordByteAt(text, end) || (number && continuesNumber()))) {
        ++end;
    }
    if (end > at) {
        return {number ? CodeToken::Kind::Number : CodeToken::Kind::Word, text.substr(at, end - at)};
    }
    return {CodeToken::Kind::Symbol, text.substr(at, std::max<std::size_t>(longSymbolAt(text, at), 1))};
}

} // namespace

std::vector<CodeToken> tokensOf(std::string_view text) {
    std::vector<CodeToken> tokens;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
        at += tokens.emplace_back(codeTokenAt(text, at)).text.size();
    }
    tokens.push_back({CodeToken::Kind::End, text.substr(text.size())});
    return tokens;
}

std::string withoutComments(std::string_view text) {
    std::string code;
    const std::size_t lastClose = text.rfind("*/");
    for (std::size_t at = 0; at < text.size();) {
        std::size_t end = std::max(at + 1, endOfQuoted(text, at));
        const bool inAddress = at > 0 && text[at - 1] == ':';
        if (text.substr(at, 2) == "//" && !inAddress) {
            end = std::min(text.find('\n', at), text.size());
        } else if (text.substr(at, 2) == "/*" && lastClose != std::string_view::npos && lastClose >= at + 2) {
            end = text.find("*/", at + 2) + 2;
            code += ' ';
        } else {
            code += text.substr(at, end - at);
        }
        at = end;
    }
    return code;
}

} // namespace pathfront::inline formats::importing
