#pragma once

#include "ui/widgets/chart/chart.h"

#include <QPainter>
#include <QPalette>

// The parts of a chart that are painted by hand.

namespace pathfront::inline widgets {

QColor translucent(QColor color, float opacity);
/// Each line has a dash pattern as well as a colour.
QPen linePen(std::size_t line, const QPalette& colors);
/// The corners of stairs through some places, from left to right.
QList<QPointF> stairs(const QList<QPointF>& places, double end);
/// Maps a range of values onto an area, with greater values higher up.
QTransform fitting(const QRectF& range, const QRectF& area);

/// All but the axes and the lines.
void drawChartMarks(QPainter& painter, const ChartContent& chart, const QRectF& area, const QPalette& colors);

} // namespace pathfront::inline widgets
