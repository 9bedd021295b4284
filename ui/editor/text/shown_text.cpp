#include "ui/editor/text/shown_text.h"

#include <algorithm>
#include <bit>

namespace pathfront::inline editor {
namespace {

struct ShownCharacter {
    char32_t code;
    std::uint32_t bytes;
};

constexpr char32_t kStandIn = QChar::ReplacementCharacter;

ShownCharacter firstCharacterOf(std::string_view bytes) {
    if (bytes.front() == '\r') {
        return {U'\n', bytes.starts_with("\r\n") ? 2U : 1U};
    }
    bytes = bytes.substr(0, std::clamp(std::countl_one(static_cast<unsigned char>(bytes.front())), 1, 4));
    if (!QByteArrayView(bytes.data(), std::ssize(bytes)).isValidUtf8()) {
        return {kStandIn, 1};
    }
    const char32_t code = toQString(bytes).toUcs4().value(0); // a byte-order mark decodes to nothing
    const bool special = code == 0 || code == QChar::LineSeparator || code == QChar::ParagraphSeparator ||
                         code == QChar::ObjectReplacementCharacter || QChar::isNonCharacter(code);
    return {special ? kStandIn : code, static_cast<std::uint32_t>(bytes.size())};
}

} // namespace

ShownText::ShownText(std::string_view bytes) {
    std::uint32_t at = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    anchors_.push_back({at, 0});
    text_.reserve(std::ssize(bytes));
    while (at < bytes.size()) {
        const char* begin = bytes.data() + at;
        const char* plainEnd = std::find_if(begin, bytes.data() + bytes.size(),
                                            [](char c) { return static_cast<signed char>(c) <= 0 || c == '\r'; });
        text_ += QLatin1String(begin, plainEnd);
        at += static_cast<std::uint32_t>(plainEnd - begin);
        if (at < bytes.size()) {
            const ShownCharacter character = firstCharacterOf(bytes.substr(at));
            text_ += QStringView(QChar::fromUcs4(character.code));
            at += character.bytes;
            anchors_.push_back({at, static_cast<int>(text_.size())});
        }
    }
}

int ShownText::positionOf(std::uint32_t offset) const {
    offset = std::max(offset, anchors_.front().offset);
    const auto next = std::ranges::upper_bound(anchors_, offset, {}, &Anchor::offset);
    const Anchor& anchor = *std::prev(next);
    return std::min(anchor.position + static_cast<int>(offset - anchor.offset),
                    next == anchors_.end() ? static_cast<int>(text_.size()) : next->position);
}

std::uint32_t ShownText::offsetOf(int position) const {
    position = std::clamp(position, 0, static_cast<int>(text_.size()));
    const Anchor& anchor = *std::prev(std::ranges::upper_bound(anchors_, position, {}, &Anchor::position));
    return anchor.offset + static_cast<std::uint32_t>(position - anchor.position);
}

ShownEdit shownEditBetween(QStringView before, QStringView after) {
    if (before == after) {
        return {};
    }
    auto prefix = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
    prefix -= prefix > 0 && before[prefix - 1].isHighSurrogate() ? 1 : 0;
    before = before.mid(prefix);
    after = after.mid(prefix);
    auto suffix = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
    suffix -= suffix > 0 && before[before.size() - suffix].isLowSurrogate() ? 1 : 0;
    return {static_cast<int>(prefix), static_cast<int>(prefix + before.size() - suffix),
            after.chopped(suffix).toString()};
}

} // namespace pathfront::inline editor
