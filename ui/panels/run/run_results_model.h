#pragma once

#include "ui/panels/run/run_session.h"
#include "ui/widgets/table_model.h"

namespace pathfront::inline panels {

/// A row for each test of a run.
class RunResultsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { TestName, Outcome };

    RunResultsModel(const RunSession& session, QObject* parent);

protected:
    int rows() const override { return static_cast<int>(session_.results().size()); }

    QString text(int row, int column) const override;
    bool isQuiet(int row, int column) const override;
    QVariant icon(int row) const override;

private:
    const RunSession& session_;
};

} // namespace pathfront::inline panels
