#pragma once

#include "core/model/syntax/lexer.h"

#include <vector>

namespace pathfront::inline editor {

/// Without line ends.
inline std::vector<Token> tokensIn(std::string_view code) {
    std::vector<Token> tokens;
    for (Token token = tokenAt(code, 0); token.kind != Token::Kind::End; token = tokenAt(code, token.span.end)) {
        if (!token.endsLine()) {
            tokens.push_back(token);
        }
    }
    return tokens;
}

/// 1 for a bracket of any kind that opens, -1 for one that closes, otherwise 0.
inline int nestingOf(const Token& token) {
    if (token.is("(") || token.is("[") || token.is("{")) {
        return 1;
    }
    return token.is(")") || token.is("]") || token.is("}") ? -1 : 0;
}

} // namespace pathfront::inline editor
