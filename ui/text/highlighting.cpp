#include "ui/text/highlighting.h"

#include "ui/text/shown_text.h"
#include "ui/text/tokens.h"
#include "ui/theme/theme.h"

#include <optional>

namespace pathfront {
namespace {

std::optional<QColor> tokenColor(const std::vector<Token>& tokens, std::size_t index, const QPalette& palette) {
    const bool dark = palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
    const Token& token = tokens[index];
    const bool namesTransition = tokens.size() > 3 && tokens[1].is(":") && tokens[3].is("->");
    const bool declared = index == 0 ? namesTransition : index == 1 && isDeclarationWord(tokens[0].text);
    if (declared && token.isName()) {
        return palette.color(QPalette::Link);
    }
    if (token.kind == Token::Kind::Number || token.is("true") || token.is("false")) {
        return QColor(dark ? 0xf2a771U : 0xa8480bU);
    }
    if (isDeclarationWord(token.text) ? index == 0 : isKeyword(token.text)) {
        return QColor(dark ? 0xcfa3ffU : 0x7d35c2U);
    }
    if (token.kind == Token::Kind::String || token.kind == Token::Kind::OpenString) {
        return QColor(dark ? 0x93d68eU : 0x24752bU);
    }
    if (token.kind == Token::Kind::Tag || token.is("int") || token.is("real") || token.is("bool") ||
        token.is("string")) {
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

} // namespace pathfront
