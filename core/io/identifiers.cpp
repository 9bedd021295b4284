#include "core/io/identifiers.h"

#include "core/model/duration.h"
#include "core/model/syntax/lexer.h"

#include <QString>

#include <algorithm>
#include <sstream>

namespace pathfront::inline io {

Identifiers::Identifiers(std::string_view reserved, bool asciiOnly) : asciiOnly_(asciiOnly) {
    std::istringstream words{std::string(reserved)};
    for (std::string word; words >> word;) {
        names_.reserve(word);
    }
}

bool Identifiers::fits(std::string_view name) const {
    return isIdentifier(name) &&
           (!asciiOnly_ || std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) &&
           !names_.isTaken(std::string(name));
}

std::string Identifiers::take(std::string_view name) {
    std::string stem(name);
    if (!fits(name)) {
        QString letters = QString::fromStdString(stem);
        for (QChar& letter : letters) {
            const bool kept = letter.unicode() < 0x80 ? letter.isLetterOrNumber() : letter.isLetter() && !asciiOnly_;
            letter = kept ? letter : QChar(u'_');
        }
        stem = (letters.isEmpty() || letters.front().isDigit() ? "_" : "") + letters.toStdString();
    }
    return names_.take(stem);
}

std::map<std::int64_t, std::string> deadlineEvents(const Model& model, Identifiers& events) {
    std::map<std::int64_t, std::string> names;
    for (const Transition& transition : model.transitions) {
        if (transition.written().after > 0 && !names.contains(transition.written().after)) {
            names[transition.written().after] = events.take("after_" + printDuration(transition.written().after));
        }
    }
    return names;
}

} // namespace pathfront::inline io
