#include "ui/diagram/painting/typography.h"

namespace pathfront::inline diagram {

Typography::Typography() {
    const auto add = [this](int pixels, QFont::Weight weight, bool italic = false) {
        QFont font;
        font.setFamilies({QStringLiteral("Inter"), font.family()});
        font.setPixelSize(pixels);
        font.setWeight(weight);
        font.setItalic(italic);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        faces_.push_back({font, QFontMetricsF(font), {}});
    };
    add(11, QFont::Normal);       // Name
    add(13, QFont::DemiBold);     // Input
    add(12, QFont::Normal);       // Parameters
    add(12, QFont::Normal, true); // Guard
    add(12, QFont::Normal);       // Action
    add(15, QFont::DemiBold);     // State
    add(11, QFont::Bold);         // Badge
}

double Typography::width(TextStyle style, const QString& text) const {
    const Face& used = face(style);
    auto known = used.widths.find(text);
    if (known == used.widths.end()) {
        known = used.widths.insert(text, used.metrics.horizontalAdvance(text));
    }
    return *known;
}

} // namespace pathfront::inline diagram
