#include "ui/editor/forms/outline_tree.h"

#include "ui/editor/text/detail_delegate.h"
#include "ui/widgets/icons.h"

#include <QMouseEvent>
#include <QPainter>

namespace pathfront::inline editor {
namespace {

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
    setItemDelegate(new DetailDelegate(this));
    setExpandsOnDoubleClick(false);
}

QRect OutlineTree::plusOf(const QModelIndex& heading) const {
    const QRect row = visualRect(heading);
    return {viewport()->width() - row.height(), row.top(), row.height(), row.height()};
}

void OutlineTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTreeView::drawRow(painter, option, index);
    if (index.parent().isValid()) {
        return;
    }
    themedIcon("add", Tone::Quiet).paint(painter, glyphIn(plusOf(index)));
    if (model()->hasChildren(index)) {
        const QRect row = visualRect(index);
        themedIcon(isExpanded(index) ? "chevron-down" : "chevron-right", Tone::Quiet)
            .paint(painter, glyphIn({0, row.top(), row.height(), row.height()}));
    }
}

void OutlineTree::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (event->button() != Qt::LeftButton || !index.isValid() || index.parent().isValid()) {
        QTreeView::mousePressEvent(event);
    } else if (plusOf(index).contains(event->pos())) {
        Q_EMIT plusClicked(index.row());
    } else {
        setExpanded(index, !isExpanded(index));
    }
}

} // namespace pathfront::inline editor
