#include "ui/widgets/rows_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/table_model.h"

#include <QCollator>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

namespace pathfront::inline widgets {
namespace {

class NaturalOrder : public QSortFilterProxyModel {
public:
    explicit NaturalOrder(QObject* parent) : QSortFilterProxyModel(parent) { collator_.setNumericMode(true); }

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
        return collator_.compare(left.data().toString(), right.data().toString()) < 0;
    }

private:
    QCollator collator_{QLocale(QLocale::English)}; // the C locale has no numeric mode
};

} // namespace

class RowsView::Rows : public TableModel {
public:
    using TableModel::TableModel;

    void set(std::vector<Row> rows) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    }

protected:
    int rows() const override { return static_cast<int>(rows_.size()); }

    QString text(int row, int column) const override { return rows_[row].cells.value(column); }

    bool isQuiet(int row, int column) const override { return rows_[row].quietColumn == column; }

    QVariant icon(int row) const override { return rows_[row].icon.isNull() ? QVariant() : rows_[row].icon; }

private:
    std::vector<Row> rows_;
};

RowsView::RowsView(QStringList headings) : rows_(new Rows(std::move(headings), this)), sorted_(new NaturalOrder(this)) {
    sorted_->setSourceModel(rows_);
    setModel(sorted_);
    showAsTable(this);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QModelIndexList selected = selectionModel()->selectedRows();
        if (!following_) {
            Q_EMIT rowChosen(selected.isEmpty() ? std::nullopt
                                                : std::optional(sorted_->mapToSource(selected.first()).row()));
        }
    });
}

void RowsView::setRows(std::vector<Row> rows) {
    const QScopedValueRollback quietly(following_, true);
    rows_->set(std::move(rows));
    if (isVisible()) {
        fit();
    }
}

void RowsView::selectRow(std::optional<int> row) {
    const QScopedValueRollback quietly(following_, true);
    setCurrentIndex(sorted_->mapFromSource(rows_->index(row.value_or(-1), 0)));
}

void RowsView::fit() {
    // With the indicator shown, every heading would keep room for it.
    header()->setSortIndicatorShown(false);
    fitColumns(this, rows_->columnCount() - 1);
    header()->setSortIndicatorShown(isSortingEnabled());
}

void RowsView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    fit();
}

} // namespace pathfront::inline widgets
