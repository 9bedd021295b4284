#include "core/import/naming.h"

#include "core/import/code.h"
#include "core/model/lexer.h"

#include <QRegularExpression>

#include <map>

namespace pathfront::importing {

std::string identifierFor(std::string_view text) {
    if (isIdentifier(text)) {
        return std::string(text) + (isKeyword(text) ? "_" : "");
    }
    constexpr qsizetype kLongest = 60;
    static const std::map<std::string_view, std::string_view> kWords = {
        {"==", "is"},   {"===", "is"},  {"=", "is"},       {"!=", "is not"},   {"!==", "is not"},
        {"<", "below"}, {">", "above"}, {"<=", "at most"}, {">=", "at least"}, {"&&", "and"},
        {"||", "or"},   {"!", "not"},   {"+", "plus"},     {"*", "times"},     {"%", "mod"}};
    std::string words;
    for (const CodeToken& token : tokensOf(text)) {
        const auto word = kWords.find(token.text);
        words.append(word == kWords.end() ? token.text : word->second) += ' ';
    }
    static const QRegularExpression kOthers(QStringLiteral(R"([^\p{L}\p{M}\p{Nd}]+)"));
    QString name = QString::fromStdString(words).replace(kOthers, QStringLiteral(" ")).trimmed();
    if (name.size() > kLongest) {
        name.truncate(std::max(name.lastIndexOf(' ', kLongest), kLongest / 2));
    }
    const std::string joined = name.replace(' ', '_').toStdString();
    for (const std::string& candidate : {joined, "is_" + joined}) {
        if (!joined.empty() && isIdentifier(candidate) && !isKeyword(candidate)) {
            return candidate;
        }
    }
    return "condition";
}

std::string excerptOf(std::string_view text) {
    constexpr qsizetype kLongest = 120;
    const QString line = QString::fromUtf8(text.data(), std::ssize(text)).simplified();
    return line.size() > kLongest ? line.left(kLongest).toStdString() + "…" : line.toStdString();
}

std::string UniqueNames::take(const std::string& wanted) {
    const auto [entry, fresh] = lastNumber_.try_emplace(wanted, 1);
    int& number = entry->second;
    std::string name = wanted;
    for (bool free = fresh; !free; free = lastNumber_.try_emplace(name, 1).second) {
        name = wanted + "_" + std::to_string(++number);
    }
    return name;
}

} // namespace pathfront::importing
