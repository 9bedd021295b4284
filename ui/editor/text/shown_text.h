#pragma once

#include "core/model/source.h"

#include <QString>

#include <string_view>
#include <vector>

namespace pathfront::inline editor {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// Source bytes as a QTextDocument can hold them, and the way between the two. Every line ending is \n, a leading
/// byte-order mark is left out, and U+FFFD stands in for whatever is not UTF-8 or has a meaning of its own to Qt.
class ShownText {
public:
    explicit ShownText(std::string_view bytes = {});

    const QString& text() const { return text_; }

    int positionOf(std::uint32_t offset) const;
    std::uint32_t offsetOf(int position) const;

private:
    /// From here to the next anchor, bytes and positions advance together.
    struct Anchor {
        std::uint32_t offset;
        int position;
    };

    QString text_;
    std::vector<Anchor> anchors_;
};

struct ShownEdit {
    int begin = 0;
    int end = 0;
    QString text;
};

/// The smallest edit that turns one text into the other without cutting a character in two.
ShownEdit shownEditBetween(QStringView before, QStringView after);

} // namespace pathfront::inline editor
