#include "ui/panels/search/front_thumbnail.h"

#include "ui/panels/search/targets_model.h"
#include "ui/widgets/chart/chart_marks.h"

#include <QGuiApplication>

namespace pathfront::inline panels {
namespace {

const TargetsModel::Row& entryAt(const QModelIndex& index) {
    return static_cast<const TargetsModel*>(index.model())->entries()[index.row()];
}

} // namespace

void FrontThumbnail::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    if (entryAt(index).found.hasPoints()) {
        option->text.clear();
    }
}

QSize FrontThumbnail::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return QSize(7, 2) * option.fontMetrics.height();
}

void FrontThumbnail::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyledItemDelegate::paint(painter, option, index);
    const auto& [found, chosen] = entryAt(index);
    if (!found.hasPoints()) {
        return;
    }
    QList<QPointF> places;
    for (const FrontPoint& point : found.front->points) {
        places << QPointF(static_cast<double>(point.stimuli.size()), point.affectingFired);
    }
    const QRectF range(0, 0, std::max(places.last().x(), 1.0) * 1.1, found.front->affectingCount);
    const QRectF area = QRectF(option.rect).adjusted(6, 5, -10, -4);
    const QTransform projection = fitting(range, area);
    const QPolygonF line = projection.map(QPolygonF(stairs(places, range.right())));
    const QColor accent = QGuiApplication::palette().color(QPalette::Highlight);

    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(translucent(accent, 0.12F));
    painter->drawPolygon(QPolygonF(line) << area.bottomRight() << QPointF(line.first().x(), area.bottom()));
    painter->setPen(QPen(accent, 1.2));
    painter->drawPolyline(line);
    if (chosen) {
        painter->setBrush(accent);
        painter->drawEllipse(projection.map(places[static_cast<qsizetype>(*chosen)]), 2.8, 2.8);
    }
    painter->restore();
}

} // namespace pathfront::inline panels
