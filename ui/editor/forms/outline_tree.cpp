#include "ui/editor/forms/outline_tree.h"

#include "ui/editor/text/detail_delegate.h"
#include "ui/widgets/icons.h"

#include <QMouseEvent>
#include <QPainter>

namespace pathfront::inline editor {
namespace {

/// Only states inside states are indented, since the headings set the other rows off.
int indentOfRow(const QModelIndex& index) {
    constexpr int kStep = 14;
    int depth = 0;
    for (QModelIndex outer = index.parent(); outer.isValid(); outer = outer.parent()) {
        ++depth;
    }
    return std::max(depth - 1, 0) * kStep;
}

class IndentingDelegate : public DetailDelegate {
public:
    using DetailDelegate::DetailDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        DetailDelegate::paint(painter, indented(option, index), index);
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override {
        DetailDelegate::updateEditorGeometry(editor, indented(option, index), index);
    }

private:
    static QStyleOptionViewItem indented(QStyleOptionViewItem option, const QModelIndex& index) {
        option.rect.setLeft(option.rect.left() + std::min(indentOfRow(index), option.rect.width() / 2));
        return option;
    }
};

QRect glyphIn(const QRect& area) {
    QRect glyph(0, 0, 13, 13);
    glyph.moveCenter(area.center());
    return glyph;
}

} // namespace

OutlineTree::OutlineTree() {
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(0);
    setIconSize({14, 14});
    setProperty("flat", true);
    setProperty("outline", true);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setItemDelegate(new IndentingDelegate(this));
    setExpandsOnDoubleClick(false);
}

QRect OutlineTree::plusOf(const QModelIndex& heading) const {
    const QRect row = visualRect(heading);
    return {viewport()->width() - row.height(), row.top(), row.height(), row.height()};
}

void OutlineTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTreeView::drawRow(painter, option, index);
    if (!index.parent().isValid()) {
        themedIcon("add", Tone::Quiet).paint(painter, glyphIn(plusOf(index)));
    }
    if (model()->hasChildren(index)) {
        themedIcon(isExpanded(index) ? "chevron-down" : "chevron-right", Tone::Quiet)
            .paint(painter, glyphIn(chevronOf(index)));
    }
}

QRect OutlineTree::chevronOf(const QModelIndex& index) const {
    const QRect row = visualRect(index);
    return {std::min(indentOfRow(index), row.width() / 2), row.top(), row.height(), row.height()};
}

// A state shows what it holds until the user folds it.
void OutlineTree::rowsInserted(const QModelIndex& parent, int start, int end) {
    QTreeView::rowsInserted(parent, start, end);
    if (parent.parent().isValid() && model()->rowCount(parent) == end - start + 1) {
        scheduleDelayedItemsLayout();
        expand(parent);
    }
}

void OutlineTree::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    const bool isHeading = index.isValid() && !index.parent().isValid();
    const bool folds = index.isValid() && model()->hasChildren(index) && chevronOf(index).contains(event->pos());
    if (event->button() != Qt::LeftButton || !(isHeading || folds)) {
        QTreeView::mousePressEvent(event);
    } else if (isHeading && plusOf(index).contains(event->pos())) {
        Q_EMIT plusClicked(index.row());
    } else {
        setExpanded(index, !isExpanded(index));
    }
}

} // namespace pathfront::inline editor
