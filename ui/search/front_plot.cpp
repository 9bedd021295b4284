#include "ui/search/front_plot.h"

#include "ui/theme/theme.h"

#include <QAreaSeries>
#include <QGraphicsLayout>
#include <QGuiApplication>
#include <QLineSeries>
#include <QValueAxis>

namespace pathfront {
namespace {

/// The least of 1, 2, 5, 10, 20... that cuts a range into at most six parts.
int tickInterval(int range) {
    for (int power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (digit * power * 6 >= range) {
                return digit * power;
            }
        }
    }
}

QColor translucent(QColor color, float opacity) {
    color.setAlphaF(opacity);
    return color;
}

} // namespace

FrontPlot::FrontPlot()
    : line_(new QLineSeries), area_(new QAreaSeries(new QLineSeries(this))), inputs_(new QValueAxis),
      covered_(new QValueAxis) {
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setProperty("card", true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({4, 16, 12, 4});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addSeries(area_);
    chart()->addSeries(line_);
    chart()->addAxis(inputs_, Qt::AlignBottom);
    chart()->addAxis(covered_, Qt::AlignLeft);
    inputs_->setTitleText(tr("Inputs"));
    covered_->setTitleText(tr("Transitions covered"));

    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    for (QValueAxis* axis : {inputs_, covered_}) {
        axis->setTickType(QValueAxis::TicksDynamic);
        axis->setLabelFormat(QStringLiteral("%d"));
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
        axis->setLabelsFont(small);
        axis->setTitleFont(small);
        area_->attachAxis(axis);
        line_->attachAxis(axis);
    }
    setLine({}, 1);
    takeColors();
}

void FrontPlot::setLine(const QList<QPoint>& places, int ceiling) {
    const int longest = std::max(places.isEmpty() ? 0 : places.last().x(), 4);
    const double width = longest * 1.06;
    ceiling_ = ceiling;
    // While the range changes, a small interval left over from another front would make a tick for every unit.
    const auto scale = [](QValueAxis* axis, double end, int interval) {
        axis->setTickInterval(std::max<double>(axis->tickInterval(), interval));
        axis->setRange(0, end);
        axis->setTickInterval(interval);
    };
    scale(inputs_, width, tickInterval(longest));
    scale(covered_, std::max(ceiling, 1) * 1.02, tickInterval(ceiling));

    QList<QPointF> corners;
    for (const QPoint place : places) {
        if (!corners.isEmpty()) {
            corners << QPointF(place.x(), corners.last().y());
        }
        corners << place;
    }
    if (!corners.isEmpty()) {
        corners << QPointF(width, corners.last().y());
    }
    line_->replace(corners);
    area_->upperSeries()->replace(corners);
}

void FrontPlot::setMarkers(std::vector<Marker> markers, bool focused) {
    markers_ = std::move(markers);
    std::ranges::stable_sort(markers_, {},
                             [](const Marker& marker) { return std::pair(marker.selected, marker.picked); });
    focused_ = focused;
    viewport()->update();
}

QPoint FrontPlot::positionOf(QPoint place) const {
    return viewport()->mapToParent(mapFromScene(chart()->mapToPosition(place, line_)));
}

void FrontPlot::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        takeColors();
    }
}

void FrontPlot::takeColors() {
    const QPalette colors = QGuiApplication::palette();
    const QColor accent = colors.color(QPalette::Highlight);
    line_->setPen(QPen(accent, 1.8, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    area_->setPen(Qt::NoPen);
    area_->setBrush(translucent(accent, 0.09F));
    for (QValueAxis* axis : {inputs_, covered_}) {
        axis->setGridLinePen(QPen(translucent(colors.color(QPalette::Mid), 0.7F), 1));
        axis->setLabelsBrush(colorOf(Tone::Quiet, colors));
        axis->setTitleBrush(colorOf(Tone::Quiet, colors));
    }
}

void FrontPlot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    drawCeiling(*painter);
    for (const Marker& marker : markers_) {
        drawMarker(*painter, marker);
    }
    if (focused_) {
        painter->setPen(translucent(QGuiApplication::palette().color(QPalette::Highlight), 0.5F));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(mapToScene(viewport()->rect()).boundingRect().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    }
}

void FrontPlot::drawCeiling(QPainter& painter) const {
    const QPointF left = chart()->mapToPosition(QPointF(0, ceiling_), line_);
    painter.setPen(QPen(QGuiApplication::palette().color(QPalette::Dark), 1, Qt::DashLine));
    painter.drawLine(left, QPointF(chart()->plotArea().right(), left.y()));
    painter.setPen(covered_->labelsColor());
    painter.setFont(covered_->labelsFont());
    painter.drawText(left + QPointF(2, -5), tr("all %1 that affect the target").arg(ceiling_));
}

void FrontPlot::drawMarker(QPainter& painter, const Marker& marker) const {
    const QPalette colors = QGuiApplication::palette();
    const QPointF centre = chart()->mapToPosition(marker.at, line_);
    const QColor color = marker.picked ? colorOf(Tone::Picked, colors) : colors.color(QPalette::Highlight);
    const double radius = marker.picked ? 7 : 4;

    if (marker.selected || marker.hovered) {
        painter.setPen(marker.selected ? QPen(color, 1.2) : Qt::NoPen);
        painter.setBrush(translucent(color, 0.2F));
        painter.drawEllipse(centre, radius + 5.5, radius + 5.5);
    }
    painter.setPen(QPen(color, 1.8));
    painter.setBrush(marker.picked || marker.selected ? color : colors.color(QPalette::Base));
    painter.drawEllipse(centre, radius, radius);
    if (marker.picked) {
        painter.setPen(QPen(colors.color(QPalette::Base), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{-3.3, 0.2}, {-1, 2.6}, {3.3, -2.4}}).translated(centre));
    }
    if (marker.points > 1) {
        painter.setPen(colorOf(Tone::Quiet, colors));
        painter.setFont(inputs_->labelsFont());
        painter.drawText(centre + QPointF(radius + 2, radius + 12), QStringLiteral("×%1").arg(marker.points));
    }
}

} // namespace pathfront
