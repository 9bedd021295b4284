#include "core/formats/tests/identifiers.h"

#include <QList>
#include <QString>

#include <fmt/format.h>

#include <map>

namespace pathfront::inline formats::exporting {
namespace {

constexpr std::size_t kLongestIdentifier = 60;

/// Keywords, and the lower-case macros of the C library, GCC and Qt.
constexpr std::string_view kReservedWords =
    " abstract alignas alignof and arguments as asm assert async auto await bitand bitor bool boolean break byte case"
    " catch char class compl concept const consteval constexpr constinit continue debugger decltype def default del"
    " delete do double elif else emit enum errno eval except explicit export extends extern false final finally float"
    " for foreach forever friend from function global goto i386 if implements import in inline instanceof int"
    " interface is lambda let linux long mutable namespace native new noexcept nonlocal not null nullptr operator or"
    " package pass private protected public raise register requires return self short signals signed sizeof slots"
    " static stderr stdin stdout strictfp struct super switch synchronized template this throw throws transient true"
    " try typedef typeid typename typeof union unix unsigned using var virtual void volatile while with xor yield ";

/// In lower case and without accents. A letter of another script is a word of its own, such as "u4e2d".
std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    char32_t previous = ' ';
    for (const char32_t character : QString::fromUtf8(name).normalized(QString::NormalizationForm_KD).toUcs4()) {
        if (QChar::isMark(character)) {
            continue;
        }
        if (character >= 0x80 && QChar::isLetterOrNumber(character)) {
            words.push_back(fmt::format("u{:x}", static_cast<unsigned>(character)));
        } else if (QChar::isLetterOrNumber(character)) {
            if (previous >= 0x80 || !QChar::isLetterOrNumber(previous) ||
                (QChar::isUpper(character) && !QChar::isUpper(previous))) {
                words.emplace_back();
            }
            words.back() += static_cast<char>(QChar::toLower(character));
        }
        previous = character;
    }
    return words;
}

} // namespace

std::string identifier(std::string_view name, Casing casing, std::string_view prefix) {
    std::vector<std::string> words = wordsOf(fmt::format("{} {}", prefix, name));
    if (words.empty() || QChar::isDigit(words.front().front())) {
        words.insert(words.begin(), "x");
    }
    std::string text;
    for (std::string& word : words) {
        if (!text.empty() && (casing == Casing::Snake || QChar::isDigit(word.front()))) {
            text += '_';
        } else if (!text.empty() || casing == Casing::Pascal) {
            word.front() = static_cast<char>(QChar::toUpper(word.front()));
        }
        text += word;
    }
    text.resize(std::min(text.size(), kLongestIdentifier));
    return kReservedWords.find(' ' + text + ' ') == std::string_view::npos ? text : text + '_';
}

std::vector<std::string> identifiers(const std::vector<std::string>& names, Casing casing, std::string_view prefix) {
    std::vector<std::string> results;
    std::map<std::string, int> uses;
    for (const std::string& name : names) {
        ++uses[results.emplace_back(identifier(name, casing, prefix))];
    }
    std::map<std::string, int> repeats;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (uses.at(results[i]) > 1) {
            const std::string stem = fmt::format("{}_{:05}", results[i], qChecksum(QByteArrayView(names[i])));
            do {
                const int repeat = ++repeats[stem];
                results[i] = repeat == 1 ? stem : fmt::format("{}_{}", stem, repeat);
            } while (!uses.emplace(results[i], 1).second);
        }
    }
    return results;
}

} // namespace pathfront::inline formats::exporting
