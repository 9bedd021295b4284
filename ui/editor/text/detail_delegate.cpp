#include "ui/editor/text/detail_delegate.h"

#include "ui/widgets/theme.h"

#include <QApplication>
#include <QPainter>

namespace pathfront::inline editor {

void DetailDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    constexpr int kGap = 12;
    constexpr int kLeastRoom = 16;
    QStyledItemDelegate::paint(painter, option, index);
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    QRect room = QApplication::style()->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget);
    room.setLeft(room.left() + item.fontMetrics.horizontalAdvance(item.text) + kGap);
    if (room.width() >= kLeastRoom) {
        painter->save();
        painter->setFont(option.font);
        painter->setPen(colorOf(Tone::Quiet, QApplication::palette()));
        painter->drawText(
            room, Qt::AlignVCenter | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data(kDetailRole).toString(), Qt::ElideRight, room.width()));
        painter->restore();
    }
}

} // namespace pathfront::inline editor
