#include "ui/classroom/archive_chart.h"

#include "ui/widgets/chart/chart_marks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace pathfront::inline classroom {
namespace {

/// F2, which is the length of a test, runs across as it does on the chart of a front.
QPointF chartPoint(const ObjectivePair& objectives) {
    return {objectives[1], objectives[0]};
}

/// Whole numbers around everything that the round will show.
QRectF rangeOfRound(const Round& round) {
    QPolygonF points{chartPoint(round.parent.objectives)};
    for (const auto* archive : {&round.archiveBefore, &round.archive}) {
        std::ranges::transform(*archive, std::back_inserter(points), chartPoint);
    }
    for (const ShownNeighbour& neighbour : round.neighbours) {
        points << chartPoint(neighbour.objectives);
    }
    const QRectF bounds = points.boundingRect();
    return {QPointF(std::floor(bounds.left()), std::floor(bounds.top())),
            QPointF(std::floor(bounds.right()) + 1, std::floor(bounds.bottom()) + 1)};
}

} // namespace

ArchiveChart::ArchiveChart() {
    describeControl(this, tr("Archive chart"), tr("The best strings so far. Lower and further left is better."));
    setMinimumSize(260, 190);
}

void ArchiveChart::present(std::shared_ptr<const Walk> walk, std::optional<int> singledOut) {
    walk_ = std::move(walk);
    singledOut_ = singledOut;
    update();
}

void ArchiveChart::paintFrame(QPainter& painter, const QRectF& plot, const QRectF& range) const {
    const double em = fontInfo().pixelSize();
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(plot.adjusted(-0.7 * em, -0.7 * em, 0.7 * em, 0.7 * em), 8, 8);

    painter.setPen(colorOf(Tone::Quiet, palette()));
    const QRectF below(plot.left(), plot.bottom() + 0.8 * em, plot.width(), 1.4 * em);
    painter.drawText(below, Qt::AlignLeft, QString::number(range.left()));
    painter.drawText(below, Qt::AlignHCenter, tr("F2"));
    painter.drawText(below, Qt::AlignRight, QString::number(range.right()));
    const QRectF beside(0, plot.top() - em / 2, plot.left() - em, plot.height() + em);
    painter.drawText(beside, Qt::AlignRight | Qt::AlignTop, QString::number(range.bottom()));
    painter.drawText(beside, Qt::AlignRight | Qt::AlignVCenter, tr("F1"));
    painter.drawText(beside, Qt::AlignRight | Qt::AlignBottom, QString::number(range.top()));

    double left = em / 2;
    for (const auto& [text, tone] :
         {std::pair(tr("● archive"), Tone::Picked), std::pair(tr("• neighbours"), Tone::Quiet),
          std::pair(tr("○ current"), Tone::Text)}) {
        painter.setPen(colorOf(tone, palette()));
        painter.drawText(QPointF(left, 1.4 * em), text);
        left += fontMetrics().horizontalAdvance(text) + em;
    }
}

void ArchiveChart::paintEvent(QPaintEvent* /*event*/) {
    if (!walk_) {
        return;
    }
    const Round& round = walk_->round();
    const double em = fontInfo().pixelSize();
    const QRectF plot = QRectF(rect()).adjusted(3.8 * em, 2.8 * em, -em, -2.3 * em);
    const QRectF range = rangeOfRound(round);
    const QTransform projection = fitting(range, plot);
    const auto at = [&](const ObjectivePair& objectives) { return projection.map(chartPoint(objectives)); };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintFrame(painter, plot, range);
    const auto dot = [&](const ObjectivePair& objectives, double ems, Tone tone, bool filled) {
        const QColor color = colorOf(tone, palette());
        painter.setPen(QPen(color, 2));
        painter.setBrush(filled ? QBrush(color) : QBrush());
        painter.drawEllipse(at(objectives), ems * em, ems * em);
    };

    if (walk_->stage() >= Stage::Evaluate) {
        for (const ShownNeighbour& neighbour : round.neighbours) {
            dot(neighbour.objectives, 0.15, Tone::Quiet, true);
        }
    }
    std::vector<ObjectivePair> archive = walk_->stage() >= Stage::Archive ? round.archive : round.archiveBefore;
    std::ranges::sort(archive);
    QPolygonF stairs;
    for (const ObjectivePair& objectives : archive) {
        if (!stairs.isEmpty()) {
            stairs << QPointF(stairs.last().x(), at(objectives).y());
        }
        stairs << at(objectives);
        dot(objectives, 0.3, Tone::Picked, true);
    }
    painter.drawPolyline(stairs);
    dot(round.parent.objectives, 0.5, Tone::Text, false);
    if (singledOut_ && walk_->stage() >= Stage::Evaluate) {
        const ObjectivePair& objectives = round.neighbours[*singledOut_].objectives;
        dot(objectives, 0.5, Tone::Accent, false);
        painter.drawLine(at(round.parent.objectives), at(objectives));
    }
}

} // namespace pathfront::inline classroom
