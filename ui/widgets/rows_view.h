#pragma once

#include <QIcon>
#include <QTreeView>

#include <optional>

class QSortFilterProxyModel;

namespace pathfront::inline widgets {

/// A table of ready-made rows that a click on a heading sorts, numbers as numbers. Rows keep the index they came with.
class RowsView : public QTreeView {
    Q_OBJECT

public:
    struct Row {
        QStringList cells;
        QIcon icon;
        std::optional<int> quietColumn; ///< that of a remark, such as "removed", rather than a value
    };

    /// The last column takes whatever room is left.
    explicit RowsView(QStringList headings);

    void setRows(std::vector<Row> rows);
    void selectRow(std::optional<int> row);

Q_SIGNALS:
    /// By the user, and not by the calls above.
    void rowChosen(std::optional<int> row);

protected:
    void resizeEvent(QResizeEvent* event) override;
    virtual void fit();

private:
    class Rows;

    Rows* rows_;
    QSortFilterProxyModel* sorted_;
    bool following_ = false;
};

} // namespace pathfront::inline widgets
