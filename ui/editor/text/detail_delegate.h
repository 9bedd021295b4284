#pragma once

#include <QStyledItemDelegate>

namespace pathfront::inline editor {

/// Paints an item's text, then a quiet remark in whatever room is left.
class DetailDelegate : public QStyledItemDelegate {
public:
    static constexpr int kDetailRole = Qt::UserRole;

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace pathfront::inline editor
