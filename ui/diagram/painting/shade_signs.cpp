#include "ui/diagram/painting/shade_signs.h"

#include <QPainter>

namespace pathfront::inline diagram {

QColor colourOf(Shade shade, const DiagramPalette& colours) {
    switch (shade) {
    case Shade::Done: return {colours.dark ? 0x4cd0a4U : 0x0b8a62U};
    case Shade::Partial: return colours.warning;
    case Shade::Missing: return colours.error;
    case Shade::Key: return {colours.dark ? 0xc9a0ffU : 0x7b3fd1U};
    case Shade::Related: return {colours.dark ? 0x55cfe0U : 0x087f91U};
    case Shade::Excluded: break;
    }
    return colours.edge;
}

void paintShadeSign(QPainter& painter, Shade shade, const DiagramPalette& colours) {
    constexpr double radius = shadeSignRadius - 1.5;
    const QRectF disc(-radius, -radius, 2 * radius, 2 * radius);
    const QColor colour = colourOf(shade, colours);
    const bool filled = shade == Shade::Done || shade == Shade::Excluded || shade == Shade::Key;
    painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(filled ? colour : colours.canvas);
    if (shade == Shade::Key || shade == Shade::Related) {
        painter.drawPolygon(QPolygonF({{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0}}));
        return;
    }
    painter.drawEllipse(disc);
    if (shade == Shade::Partial) {
        painter.setBrush(colour);
        painter.drawChord(disc, 90 * 16, 180 * 16);
    }
    painter.setPen(QPen(colours.canvas, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (shade == Shade::Done) {
        painter.drawPolyline(QPolygonF({{-3.2, 0.2}, {-1, 2.6}, {3.3, -2.4}}));
    } else if (shade == Shade::Excluded) {
        painter.drawLine(QLineF(-3.4, 0, 3.4, 0));
    }
}

} // namespace pathfront::inline diagram
