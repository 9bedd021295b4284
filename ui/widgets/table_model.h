#pragma once

#include <QAbstractTableModel>

namespace pathfront::inline widgets {

/// A read-only table. Subclasses give its rows; a cell's tooltip is its whole text, since columns cut long ones short.
class TableModel : public QAbstractTableModel {
public:
    TableModel(QStringList headings, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const final;
    int columnCount(const QModelIndex& parent = {}) const final;
    QVariant data(const QModelIndex& index, int role) const final;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const final;

protected:
    virtual int rows() const = 0;
    virtual QString text(int row, int column) const = 0;

    /// Whether a cell is a remark, such as "ignored", rather than a value.
    virtual bool isQuiet(int /*row*/, int /*column*/) const { return false; }

    /// Whether a column's cells do something when clicked.
    virtual bool isLink(int /*column*/) const { return false; }

    virtual QVariant icon(int /*row*/) const { return {}; }

private:
    QStringList headings_;
};

} // namespace pathfront::inline widgets
