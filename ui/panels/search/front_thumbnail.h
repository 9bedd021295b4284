#pragma once

#include <QStyledItemDelegate>

namespace pathfront::inline panels {

/// Paints a cell of a TargetsModel as its row's front, with the chosen point marked.
class FrontThumbnail : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

} // namespace pathfront::inline panels
