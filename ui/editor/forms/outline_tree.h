#pragma once

#include <QTreeView>

namespace pathfront::inline editor {

/// The outline's rows, with a + at the right of each heading.
class OutlineTree : public QTreeView {
    Q_OBJECT

public:
    OutlineTree();

    QRect plusOf(const QModelIndex& heading) const;

Q_SIGNALS:
    void plusClicked(int group);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void rowsInserted(const QModelIndex& parent, int start, int end) override;

private:
    QRect chevronOf(const QModelIndex& index) const;
};

} // namespace pathfront::inline editor
