#include "ui/diagram/painting/palette.h"

#include <QPalette>

namespace pathfront::inline diagram {
namespace {

DiagramPalette paletteOn(const QColor& canvas, const QColor& text) {
    DiagramPalette colours;
    colours.dark = canvas.lightness() < text.lightness();
    colours.accent = colours.dark ? QColor(0x6c, 0xb2, 0xff) : QColor(0x0b, 0x63, 0xce);
    colours.onAccent = colours.dark ? QColor(0x0b, 0x16, 0x24) : QColor(Qt::white);
    colours.warning = colours.dark ? QColor(0xf0, 0xb6, 0x4a) : QColor(0xb2, 0x6a, 0x00);
    colours.error = colours.dark ? QColor(0xff, 0x85, 0x80) : QColor(0xcf, 0x34, 0x30);
    colours.canvas = canvas;
    colours.text = blend(canvas, text, 0.94);
    colours.mutedText = blend(canvas, text, 0.68);
    colours.grid = blend(canvas, text, 0.13);
    colours.edge = blend(canvas, text, 0.5);
    colours.stateFill = blend(blend(canvas, text, colours.dark ? 0.11 : 0.035), colours.accent, 0.045);
    colours.stateBorder = blend(canvas, text, 0.68);
    colours.accentWash = blend(canvas, colours.accent, colours.dark ? 0.2 : 0.13);
    return colours;
}

} // namespace

DiagramPalette DiagramPalette::from(const QPalette& palette) {
    return paletteOn(palette.color(QPalette::Active, QPalette::Base), palette.color(QPalette::Active, QPalette::Text));
}

DiagramPalette DiagramPalette::paper() {
    return paletteOn(Qt::white, QColor(0x12, 0x18, 0x22));
}

QColor blend(const QColor& from, const QColor& to, double amount) {
    const auto mix = [amount](float a, float b) { return static_cast<float>(a + (b - a) * amount); };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

} // namespace pathfront::inline diagram
