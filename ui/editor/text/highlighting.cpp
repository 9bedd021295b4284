#include "ui/editor/text/highlighting.h"

#include "ui/editor/text/shown_text.h"
#include "ui/editor/text/tokens.h"
#include "ui/widgets/theme.h"

#include "core/model/duration.h"
#include <algorithm>
#include <optional>

namespace pathfront::inline editor {
namespace {

bool namesTransition(const std::vector<Token>& tokens) {
    return tokens.size() > 3 && tokens[1].is(":") &&
           (tokens[3].is("/") || std::any_of(tokens.begin() + 3, tokens.end(), [](const Token& token) {
                return token.is("->") || token.is("on") || isTimeWord(token) || token.is("when");
            }));
}

/// A token with its neighbours, which decide whether a word that is not reserved has its special meaning.
struct TokenInLine {
    Token before;
    Token token;
    Token after;
    bool isInMapType = false;

    bool startsType() const {
        return before.is(":") || before.is("<") || (before.is(",") && (after.is(",") || after.is("<")) && isInMapType);
    }

    bool isValue() const {
        return token.kind == Token::Kind::Number || token.is("true") || token.is("false") || token.is("none") ||
               token.is("_") || (before.kind == Token::Kind::Number && millisecondsIn(token.text));
    }

    bool startsWeight() const {
        const bool followsAPart = before.is("]") || before.is(")") || before.kind == Token::Kind::Number ||
                                  (before.isName() && !before.is("on") && !before.is("emit") && !before.is("raise") &&
                                   !isDeclarationWord(before.text));
        return followsAPart && (after.kind == Token::Kind::Number || (after.isName() && !after.is("in")));
    }

    bool isSpecialWord() const {
        return (isTimeWord(token) && !before.is("on") && (before.isName() || before.is("*")) &&
                (token.is("after") || startsTime(after))) ||
               (token.is("now") && !before.is(".") && !before.is("on") && !before.is("emit") && !before.is("->") &&
                !after.is(":") && !after.is("->")) ||
               (token.is("reusable") && startsType() && after.kind == Token::Kind::Word && !after.is("in") &&
                !after.is("on") && !after.is("after")) ||
               (token.is("new") && after.kind == Token::Kind::Word) ||
               (token.is("token") && before.is("new") && !after.is("[")) ||
               (after.is("{") && !before.is("state") &&
                (token.is("either") || token.is("or") || token.is("unordered"))) ||
               (token.is("weight") && startsWeight()) ||
               (after.is("(") && !before.is("emit") && (token.is("push") || token.is("pop") || token.is("remove")));
    }

    /// `for` and `let` start statements, and a quantifier has a name and then `in` or a comma.
    bool bindsAName(const Token& second, const Token& third) const {
        if (token.is("for") || token.is("let")) {
            const bool startsStatement = before.text.empty() || before.is("{") || before.is(";") || before.is("/");
            return startsStatement && (after.kind == Token::Kind::Word || (token.is("for") && after.is("(")));
        }
        return (token.is("any") || token.is("all") || token.is("count")) && after.is("(") && !before.is("emit") &&
               second.kind == Token::Kind::Word && (third.is("in") || third.is(","));
    }

    bool isChartWord() const {
        const bool leadsTarget = (before.is("->") || before.is(",") || before.is("local") || before.is("deep")) &&
                                 after.isName() && !after.is("on") && !isTimeWord(after) && !after.is("when") &&
                                 !after.is("in");
        return (leadsTarget && (token.is("history") || token.is("deep") || token.is("local"))) ||
               (token.is("when") && after.is("done")) || (before.is("when") && token.is("done")) ||
               (token.is("raise") && after.isName() && !before.is("on") && !before.is("->") && !before.is(":")) ||
               (token.is("active") && after.is("(") && !before.is("emit"));
    }

    bool isType() const {
        return token.is("int") || token.is("real") || token.is("bool") || token.is("string") ||
               ((token.is("token") || token.is("list") || token.is("map")) && (startsType() || before.is("reusable")));
    }
};

bool opensState(const Token& token) {
    return token.is("state") || token.is("region");
}

/// Whether a token is the word that starts a declaration, at the start of its line or of a state's block.
bool startsDeclaration(const std::vector<Token>& tokens, std::size_t index) {
    const Token& token = tokens[index];
    const Token next = index + 1 < tokens.size() ? tokens[index + 1] : Token();
    if (index > 0 && !(tokens[index - 1].is("{") && opensState(tokens.front()))) {
        return false;
    }
    if (token.is("entry") || token.is("exit")) {
        return next.is("/");
    }
    return token.is("region") || token.is("event") || token.is("goal") || token.is("proc")
               ? next.isName()
               : isDeclarationWord(token.text);
}

/// Whether it is `otherwise unspecified`, `requires` or `then`, in its place.
bool isWordOnTests(const std::vector<Token>& tokens, std::size_t index) {
    constexpr std::size_t kFirstPart = 3;
    const Token& token = tokens[index];
    if (tokens.front().is("otherwise")) {
        return tokens.size() == 2 && tokens.back().is("unspecified");
    }
    if (tokens.front().is("input")) {
        return token.is("requires") && (index == 2 || (index > 2 && tokens[index - 1].is(")")));
    }
    return tokens.front().is("goal") && token.is("then") && index > kFirstPart && (index - kFirstPart) % 2 == 1 &&
           tokens[2].is(":") && tokens[index - 1].isName();
}

std::optional<QColor> tokenColor(const std::vector<Token>& tokens, std::size_t index, const QPalette& palette) {
    const bool dark = palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
    const Token& token = tokens[index];
    const auto ahead = [&](std::size_t by) { return index + by < tokens.size() ? tokens[index + by] : Token(); };
    const TokenInLine word{index > 0 ? tokens[index - 1] : Token(), token, ahead(1),
                           index > 3 && tokens[index - 4].is("map")};
    const bool declared = index == 0 ? namesTransition(tokens) : startsDeclaration(tokens, index - 1);
    if (declared && token.isName()) {
        return palette.color(QPalette::Link);
    }
    if (word.isValue()) {
        return QColor(dark ? 0xf2a771U : 0xa8480bU);
    }
    const bool marksState = opensState(tokens.front()) && (token.is("choice") || token.is("collapsed"));
    if (startsDeclaration(tokens, index) || marksState || isWordOnTests(tokens, index) || word.isChartWord() ||
        word.bindsAName(ahead(2), ahead(3)) ||
        (!isDeclarationWord(token.text) && (isKeyword(token.text) || word.isSpecialWord()))) {
        return QColor(dark ? 0xcfa3ffU : 0x7d35c2U);
    }
    if (token.kind == Token::Kind::String || token.kind == Token::Kind::OpenString) {
        return QColor(dark ? 0x93d68eU : 0x24752bU);
    }
    if (token.kind == Token::Kind::Tag || word.isType()) {
        return QColor(dark ? 0x62cfd6U : 0x06727dU);
    }
    return std::nullopt;
}

} // namespace

QList<QTextLayout::FormatRange> highlightLine(const QString& line, const QPalette& palette) {
    constexpr int kLongestColored = 4000;
    const std::string bytes = line.left(kLongestColored).toStdString();
    const ShownText shown(bytes);
    QList<QTextLayout::FormatRange> ranges;
    const auto add = [&](int begin, int end, const QColor& color) {
        ranges.append({begin, end - begin, {}});
        ranges.last().format.setForeground(color);
    };
    const std::vector<Token> tokens = tokensIn(bytes);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (const auto color = tokenColor(tokens, i, palette)) {
            add(shown.positionOf(tokens[i].span.begin), shown.positionOf(tokens[i].span.end), *color);
        }
    }
    const std::size_t comment = bytes.find("//", tokens.empty() ? 0 : tokens.back().span.end);
    if (comment != std::string::npos) {
        add(shown.positionOf(static_cast<std::uint32_t>(comment)), static_cast<int>(line.size()),
            colorOf(Tone::Quiet, palette));
    }
    return ranges;
}

} // namespace pathfront::inline editor
