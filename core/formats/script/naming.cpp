#include "core/formats/script/naming.h"

#include "core/formats/import/scanning.h"
#include "core/formats/script/script_expr.h"
#include "core/generate/stable_hash.h"
#include "core/model/syntax/lexer.h"

#include <QRegularExpression>

#include <map>
#include <numeric>
#include <set>

namespace pathfront::inline formats::importing {
namespace {

/// Letters and digits, with a space for each run of other marks.
QString plainWordsOf(const QString& text) {
    static const QRegularExpression kOthers(QStringLiteral(R"([^\p{L}\p{M}\p{Nd}]+)"));
    return QString(text).replace(kOthers, QStringLiteral(" ")).trimmed();
}

/// With operators spelled out.
QString codeInWords(std::string_view text) {
    static const std::map<std::string_view, std::string_view> kWords = {
        {"==", "is"},   {"===", "is"},  {"=", "is"},       {"!=", "is not"},   {"!==", "is not"},
        {"<", "below"}, {">", "above"}, {"<=", "at most"}, {">=", "at least"}, {"&&", "and"},
        {"||", "or"},   {"!", "not"},   {"+", "plus"},     {"*", "times"},     {"%", "mod"}};
    std::string words;
    for (const CodeToken& token : tokensOf(text)) {
        const auto word = kWords.find(token.text);
        words.append(word == kWords.end() ? token.text : word->second) += ' ';
    }
    return plainWordsOf(QString::fromStdString(words));
}

/// Spells out more than variables' names do, since `n < -1` and `n < 1` must differ.
QString guardInWords(std::string_view guard) {
    QString text = QString::fromUtf8(guard.data(), std::ssize(guard));
    for (const auto& [mark, word] : {std::pair{u"->", u"."},
                                     {u"-", u" minus "},
                                     {u"/", u" over "},
                                     {u"<>", u"!="},
                                     {u"≠", u"!="},
                                     {u"≤", u"<="},
                                     {u"≥", u">="},
                                     {u"¬", u"!"},
                                     {u"∧", u"&&"},
                                     {u"∨", u"||"}}) {
        text.replace(QString::fromUtf16(mark), QString::fromUtf16(word));
    }
    return codeInWords(text.toStdString());
}

/// A state's or an event's name. Marks count only where they are likely to be all that tells it from another.
QString labelInWords(std::string_view label) {
    QString text = QString::fromUtf8(label.data(), std::ssize(label));
    if (label.empty() || isIdentifier(label)) {
        return text;
    }
    if (label.find_first_of("<>") != std::string_view::npos && !guardInWords(label).isEmpty()) {
        return guardInWords(label);
    }
    static const QRegularExpression kPlus(QStringLiteral(R"(^\+|\+$)"));
    static const QRegularExpression kMinus(QStringLiteral("^-|-$"));
    QString words =
        plainWordsOf(text.replace(kPlus, QStringLiteral(" plus ")).replace(kMinus, QStringLiteral(" minus ")));
    if (!words.isEmpty()) {
        return words;
    }
    static const std::map<char32_t, QString> kMarks = {{'*', "star"}, {'/', "slash"},  {',', "comma"},   {'.', "dot"},
                                                       {'#', "hash"}, {'=', "equals"}, {'?', "question"}};
    QStringList marks;
    for (const char32_t mark : text.toUcs4()) {
        marks << (kMarks.contains(mark) ? kMarks.at(mark) : u'x' + QString::number(static_cast<uint>(mark), 16));
    }
    return marks.join(u' ');
}

/// What is cut off leaves a hash, so that long parts that begin alike still differ.
std::string partOfName(QString words) {
    constexpr qsizetype kLongest = 32;
    constexpr qsizetype kDigits = 4;
    words.replace(u' ', u'_');
    if (words.size() <= kLongest) {
        return words.toStdString();
    }
    StableHash hash;
    hash.addLine(words.toStdString());
    words.truncate(std::max(words.lastIndexOf(u'_', kLongest - kDigits - 1), kLongest / 2));
    words.chop(words.back().isHighSurrogate() ? 1 : 0);
    const std::string digits = hash.digits();
    return words.toStdString() + "_" + digits.substr(digits.size() - kDigits);
}

template <typename Element, typename MakeUp>
std::vector<std::string> givenOrMadeUp(const std::vector<Element>& elements, UniqueNames& names, const MakeUp& makeUp) {
    std::vector<std::string> result(elements.size());
    std::set<std::string_view> seen;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        if (!elements[i].name.empty() && seen.insert(elements[i].name).second) {
            result[i] = names.take(elements[i].name);
        }
    }
    for (std::size_t i = 0; i < elements.size(); ++i) {
        if (result[i].empty()) {
            result[i] = names.take(elements[i].name.empty() ? makeUp(i) : elements[i].name);
        }
    }
    return result;
}

} // namespace

std::string identifierFor(std::string_view text) {
    if (isIdentifier(text)) {
        return std::string(text) + (isKeyword(text) ? "_" : "");
    }
    constexpr qsizetype kLongest = 60;
    QString name = codeInWords(text);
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

std::string arrowName(std::string_view source, std::string_view event, std::string_view target,
                      std::string_view guard) {
    std::string name;
    const auto append = [&name](const QString& words) {
        name += (name.empty() || words.isEmpty() ? "" : "_") + partOfName(words);
    };
    for (const std::string_view label : {source, event, target}) {
        append(labelInWords(label));
    }
    const QString condition = guard.empty() ? QString() : guardInWords(withoutComments(guard));
    if (const std::string word = inLowerCase(condition.toStdString()); word == "else" || word == "otherwise") {
        append(QStringLiteral("else"));
    } else if (!condition.isEmpty()) {
        append(QStringLiteral("if"));
        append(condition);
    }
    return isIdentifier(name) && !isKeyword(name) ? name : "s" + name;
}

std::string excerptOf(std::string_view text) {
    constexpr qsizetype kLongest = 120;
    const QString line = QString::fromUtf8(text.data(), std::ssize(text)).simplified();
    return line.size() > kLongest ? line.left(kLongest).toStdString() + "…" : line.toStdString();
}

std::vector<std::string> uniqueNamesOf(const std::vector<ChartState>& states, UniqueNames& names) {
    // Tests name the innermost states, so those keep a name that they share with a state around others.
    std::vector<bool> holdsOthers(states.size());
    for (const ChartState& state : states) {
        if (state.parent >= 0) {
            holdsOthers[state.parent] = true;
        }
    }
    std::vector<std::size_t> order(states.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t index) { return !holdsOthers[index]; });

    struct Named {
        std::string name;
    };

    std::vector<Named> ordered;
    std::ranges::transform(order, std::back_inserter(ordered), [&](std::size_t i) { return Named{states[i].name}; });
    std::vector<std::string> taken =
        givenOrMadeUp(ordered, names, [&](std::size_t index) { return "s" + std::to_string(order[index] + 1); });
    std::vector<std::string> result(states.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        result[order[i]] = std::move(taken[i]);
    }
    return result;
}

std::vector<std::string> uniqueNamesOf(const std::vector<ChartTransition>& transitions, UniqueNames& names,
                                       const std::function<std::string(std::size_t)>& makeUp) {
    return givenOrMadeUp(transitions, names, makeUp);
}

} // namespace pathfront::inline formats::importing
