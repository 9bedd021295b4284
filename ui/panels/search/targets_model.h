#pragma once

#include "ui/panels/search/search_session.h"
#include "ui/widgets/table_model.h"

namespace pathfront::inline panels {

/// One row for each transition, with what has been found for it.
class TargetsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { Target, Front, Result };

    TargetsModel(const SearchSession& session, QObject* parent);

    const std::vector<FoundFront>& entries() const { return rows_; }

    /// One for each transition of the session's machine.
    void setEntries(std::vector<FoundFront> rows);

protected:
    int rows() const override { return static_cast<int>(rows_.size()); }

    QString text(int row, int column) const override;
    bool isQuiet(int row, int column) const override;
    QVariant icon(int row) const override;

private:
    const SearchSession& session_;
    MachineRef machine_;
    std::vector<FoundFront> rows_;
};

} // namespace pathfront::inline panels
