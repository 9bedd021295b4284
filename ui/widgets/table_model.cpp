#include "ui/widgets/table_model.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QGuiApplication>

namespace pathfront::inline widgets {

TableModel::TableModel(QStringList headings, QObject* parent)
    : QAbstractTableModel(parent), headings_(std::move(headings)) {}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rows();
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(headings_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    constexpr int kLongestToolTip = 2000;
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return text(index.row(), index.column());
    case Qt::DecorationRole: return index.column() == 0 ? icon(index.row()) : QVariant();
    case Qt::ToolTipRole: {
        const QString shown = truncated(text(index.row(), index.column()), kLongestToolTip);
        return shown.isEmpty() ? QVariant() : plainToolTip(shown);
    }
    case Qt::ForegroundRole:
        if (isLink(index.column())) {
            return QGuiApplication::palette().color(QPalette::Link);
        }
        return isQuiet(index.row(), index.column()) ? colorOf(Tone::Quiet, QGuiApplication::palette()) : QVariant();
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings_.value(section) : QVariant();
}

} // namespace pathfront::inline widgets
