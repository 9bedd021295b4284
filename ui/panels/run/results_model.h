#pragma once

#include "ui/panels/run/run_session.h"
#include "ui/widgets/table_model.h"

namespace pathfront::inline panels {

/// A row for each result of a session. Once their causes are known, the failures come first, cause by cause.
class RunResultsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { TestName, Outcome, CauseOfFailure };

    RunResultsModel(const RunSession& session, QObject* parent);

    /// An index into the session's results; -1 for no row.
    int resultAt(int row) const { return row < 0 ? -1 : order_[row]; }

    int rowOf(int result) const { return static_cast<int>(std::ranges::find(order_, result) - order_.begin()); }

private:
    void arrange();

    int rows() const override { return static_cast<int>(order_.size()); }

    QString text(int row, int column) const override;
    QString outcomeText(const TestResult& result) const;
    bool isQuiet(int row, int column) const override;
    QVariant icon(int row) const override;

    const RunSession& session_;
    std::vector<int> order_;
};

} // namespace pathfront::inline panels
