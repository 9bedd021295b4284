#include "ui/panels/suite/changes_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/table_model.h"

#include <QHeaderView>

namespace pathfront::inline panels {

class ChangesView::Rows : public TableModel {
public:
    explicit Rows(QObject* parent)
        : TableModel({ChangesView::tr("Input"), ChangesView::tr("Before"), ChangesView::tr("After")}, parent) {}

    void set(std::vector<Row> rows) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    }

protected:
    int rows() const override { return static_cast<int>(rows_.size()); }

    QString text(int row, int column) const override {
        const auto& [test, change] = rows_[row];
        const bool onlyResult = change.kind == StepChange::Kind::NewResult;
        if (column == Where) {
            const QString number = change.number == 0 ? ChangesView::tr("start")
                                   : change.before    ? QString::number(change.number)
                                                      : ChangesView::tr("before %1").arg(change.number);
            QStringList parts{test, number,
                              onlyResult ? QString::fromStdString(change.before.value_or(Step()).input) : QString()};
            parts.removeAll(QString());
            return parts.join(QStringLiteral(" · "));
        }
        if (isQuiet(row, column)) {
            return column == Before ? ChangesView::tr("not there") : ChangesView::tr("removed");
        }
        Step step = (column == Before ? change.before : change.after).value_or(Step());
        step.input = onlyResult ? "" : step.input;
        return QString::fromStdString(stepInWords(step));
    }

    bool isQuiet(int row, int column) const override {
        const StepChange& change = rows_[row].change;
        return (column == Before && !change.before) || (column == After && !change.after);
    }

    QVariant icon(int row) const override {
        return rows_[row].change.waits ? themedIcon("warning", Tone::Warning) : themedIcon("check", Tone::Quiet);
    }

private:
    std::vector<Row> rows_;
};

ChangesView::ChangesView() : rows_(new Rows(this)) {
    setModel(rows_);
    showAsTable(this);
    describeControl(this, tr("Changes"), tr("Steps before and after. Those with a warning sign wait for Accept"));
}

void ChangesView::setRows(std::vector<Row> rows) {
    const auto waiting = std::ranges::find_if(rows, [](const Row& row) { return row.change.waits; });
    const int first = waiting == rows.end() ? 0 : static_cast<int>(waiting - rows.begin());
    rows_->set(std::move(rows));
    fit();
    scrollTo(rows_->index(first, Where));
}

void ChangesView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    fit();
}

void ChangesView::fit() {
    const int room = viewport()->width();
    setColumnWidth(Where, std::min(std::max(sizeHintForColumn(Where), header()->sectionSizeHint(Where)), room / 3));
    setColumnWidth(Before, (room - columnWidth(Where)) / 2);
    setColumnWidth(After, room - columnWidth(Where) - columnWidth(Before));
}

} // namespace pathfront::inline panels
