#include "ui/widgets/chart/chart_marks.h"

#include "ui/widgets/theme.h"

#include <algorithm>
#include <array>

namespace pathfront::inline widgets {
namespace {

void drawMarker(QPainter& painter, const ChartContent::Marker& marker, QPointF centre, const QPalette& colors) {
    const QColor color = colorOf(marker.picked ? Tone::Picked : marker.flagged ? Tone::Warning : Tone::Accent, colors);
    const double radius = marker.picked ? 7 : 4;
    if (marker.selected || marker.hovered || marker.compared) {
        painter.setPen(marker.selected   ? QPen(color, 1.2)
                       : marker.compared ? QPen(color, 1.2, Qt::DashLine)
                                         : Qt::NoPen);
        painter.setBrush(translucent(color, 0.2F));
        painter.drawEllipse(centre, radius + 5.5, radius + 5.5);
    }
    painter.setPen(QPen(color, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(marker.picked || marker.selected ? color : colors.color(QPalette::Base));
    if (marker.flagged && !marker.picked) {
        painter.drawPolygon(QPolygonF({{0, -5.2}, {4.8, 3.4}, {-4.8, 3.4}}).translated(centre));
    } else {
        painter.drawEllipse(centre, radius, radius);
    }
    if (marker.dotted && !marker.picked) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(marker.selected ? colors.color(QPalette::Base) : color);
        painter.drawEllipse(centre, 1.7, 1.7);
    }
    if (marker.picked) {
        painter.setPen(QPen(colors.color(QPalette::Base), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{-3.3, 0.2}, {-1, 2.6}, {3.3, -2.4}}).translated(centre));
    }
    if (marker.points > 1) {
        painter.setPen(colorOf(Tone::Quiet, colors));
        painter.drawText(centre + QPointF(radius + 2, radius + 12), QStringLiteral("×%1").arg(marker.points));
    }
}

// Stairs rise to the right, so there is room on a marker's upper left, unless the chart's edge is in the way.
QRectF placeOfLabel(const ChartContent::Marker& marker, QPointF centre, QSizeF size, const QRectF& area) {
    const double gap = marker.picked || marker.selected ? 13 : 6;
    QRectF box(QPointF(), size);
    box.moveBottomRight(centre - QPointF(gap, 1));
    if (!area.contains(box)) {
        box.moveTopLeft(centre + QPointF(marker.points > 1 ? 26 : gap, 3));
    }
    if (!area.contains(box)) {
        box.moveTopRight(centre + QPointF(0, gap + 5));
    }
    return box;
}

void drawLabels(QPainter& painter, const ChartContent& chart, const QRectF& area, const QPalette& colors) {
    const QTransform projection = fitting(chart.range, area);
    painter.setPen(colorOf(Tone::Quiet, colors));
    std::vector<ChartContent::Marker> markers = chart.markers;
    if (markers.size() > 2) { // both ends get their labels before any other
        std::rotate(markers.begin() + 1, markers.end() - 1, markers.end());
    }
    QRegion taken;
    for (const ChartContent::Marker& marker : markers) {
        const QPointF centre = projection.map(marker.at);
        const QRectF box =
            placeOfLabel(marker, centre, painter.fontMetrics().size(Qt::TextSingleLine, marker.label), area);
        if (!marker.label.isEmpty() && area.contains(box) && !taken.intersects(box.toRect())) {
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, marker.label);
            taken += box.toRect();
        }
    }
}

void drawLegend(QPainter& painter, const ChartContent& chart, const QRectF& area, const QPalette& colors) {
    constexpr double kSample = 22;
    const double row = painter.fontMetrics().height();
    double width = 0;
    for (const ChartContent::Line& line : chart.lines) {
        width = std::max<double>(width, painter.fontMetrics().horizontalAdvance(line.label));
    }
    QRectF box(0, 0, width + kSample + 16, row * static_cast<double>(chart.lines.size()) + 4);
    // The lines end on the right, so the corner that they have left behind is free.
    const QList<QPointF>& subject = chart.lines.front().places;
    const bool falls = !subject.isEmpty() && subject.last().y() < chart.range.center().y() && !chart.ceiling;
    falls ? box.moveTopRight(area.topRight()) : box.moveBottomRight(area.bottomRight() - QPointF(0, 2));
    painter.fillRect(box, translucent(colors.color(QPalette::Base), 0.85F));
    for (std::size_t i = 0; i < chart.lines.size(); ++i) {
        const QPointF left(box.left() + 4, box.top() + 2 + row * (static_cast<double>(i) + 0.5));
        painter.setPen(linePen(i, colors));
        painter.drawLine(left, left + QPointF(kSample, 0));
        painter.setPen(colors.color(QPalette::Text));
        painter.drawText(left + QPointF(kSample + 6, painter.fontMetrics().capHeight() / 2.0), chart.lines[i].label);
    }
}

// It stands above the legend of the lines.
void drawDotKey(QPainter& painter, const ChartContent& chart, const QRectF& area, const QPalette& colors) {
    const QFontMetrics metrics = painter.fontMetrics();
    const auto rows = static_cast<double>(chart.lines.size() > 1 ? chart.lines.size() : 0);
    const QPointF start =
        area.bottomRight() - QPointF(metrics.horizontalAdvance(chart.dotLabel) + 6, rows * metrics.height() + 10);
    drawMarker(painter, {.dotted = true}, start - QPointF(10, metrics.capHeight() / 2.0), colors);
    painter.setPen(colorOf(Tone::Quiet, colors));
    painter.drawText(start, chart.dotLabel);
}

} // namespace

QColor translucent(QColor color, float opacity) {
    color.setAlphaF(opacity);
    return color;
}

QPen linePen(std::size_t line, const QPalette& colors) {
    constexpr std::array kTones = {Tone::Error, Tone::Picked, Tone::Text, Tone::Warning};
    constexpr std::array kDashes = {Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    const std::size_t other = (line - 1) % kTones.size();
    return {colorOf(line == 0 ? Tone::Accent : kTones[other], colors), 1.8, line == 0 ? Qt::SolidLine : kDashes[other],
            Qt::FlatCap, Qt::RoundJoin};
}

QList<QPointF> stairs(const QList<QPointF>& places, double end) {
    QList<QPointF> corners;
    for (const QPointF place : places) {
        if (!corners.isEmpty()) {
            corners << QPointF(place.x(), corners.last().y());
        }
        corners << place;
    }
    if (!corners.isEmpty()) {
        corners << QPointF(std::max(end, corners.last().x()), corners.last().y());
    }
    return corners;
}

QTransform fitting(const QRectF& range, const QRectF& area) {
    return QTransform::fromTranslate(area.left(), area.bottom())
        .scale(area.width() / range.width(), -area.height() / range.height())
        .translate(-range.left(), -range.top());
}

void drawChartMarks(QPainter& painter, const ChartContent& chart, const QRectF& area, const QPalette& colors) {
    const QTransform projection = fitting(chart.range, area);
    const QRectF within = area.adjusted(-1, -1, 1, 1);
    const QColor quiet = colorOf(Tone::Quiet, colors);
    if (const double y = projection.map(QPointF(0, chart.ceiling.value_or(0))).y();
        chart.ceiling && within.contains(area.left(), y)) {
        painter.setPen(QPen(colors.color(QPalette::Dark), 1, Qt::DashLine));
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
        painter.setPen(quiet);
        painter.drawText(QPointF(area.left() + 2, y - 5), chart.ceilingLabel);
    }
    if (chart.cursor) {
        const double x = projection.map(QPointF(*chart.cursor, 0)).x();
        painter.setPen(QPen(colors.color(QPalette::Text), 1));
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(quiet, 0.4F));
    for (const QPointF place : chart.faint) {
        if (within.contains(projection.map(place))) {
            painter.drawEllipse(projection.map(place), 2.2, 2.2);
        }
    }
    if (chart.lines.size() > 1 && !chart.lines.front().label.isEmpty()) {
        drawLegend(painter, chart, area, colors);
    }
    if (std::ranges::any_of(chart.markers, &ChartContent::Marker::dotted)) {
        drawDotKey(painter, chart, area, colors);
    }
    drawLabels(painter, chart, area, colors);
    std::vector<ChartContent::Marker> markers = chart.markers;
    std::ranges::stable_sort(markers, {}, [](const auto& marker) { return std::pair(marker.selected, marker.picked); });
    for (const ChartContent::Marker& marker : markers) {
        if (within.contains(projection.map(marker.at))) {
            drawMarker(painter, marker, projection.map(marker.at), colors);
        }
    }
}

} // namespace pathfront::inline widgets
