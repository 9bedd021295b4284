#pragma once

#include <QColor>

class QPalette;

namespace pathfront::inline diagram {

/// The colours of diagrams and figures. There is one accent, a blue that every kind of colour vision tells from grey.
struct DiagramPalette {
    bool dark = false;
    QColor canvas;
    QColor grid;
    QColor stateFill;
    QColor stateBorder;
    QColor edge;
    QColor text;
    QColor mutedText;
    QColor accent;
    QColor onAccent;   ///< text on an accent fill
    QColor accentWash; ///< a faint accent fill, under ordinary text
    QColor warning;
    QColor error;

    /// Light or dark as `palette` is, on its base colour.
    static DiagramPalette from(const QPalette& palette);
    /// Light on white, for paper and exported pictures.
    static DiagramPalette paper();
};

/// `from` when `amount` is 0, `to` when it is 1.
QColor blend(const QColor& from, const QColor& to, double amount);

} // namespace pathfront::inline diagram
