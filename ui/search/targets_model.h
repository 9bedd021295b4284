#pragma once

#include "ui/search/search_session.h"
#include "ui/theme/table_model.h"

namespace pathfront {

/// One row for each transition, with what has been found for it.
class TargetsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { Target, Tests, Shortest, MostThorough };

    TargetsModel(const SearchSession& session, QObject* parent);

protected:
    int rows() const override;
    QString text(int row, int column) const override;
    bool isQuiet(int row, int column) const override;
    QVariant icon(int row) const override;

private:
    void refresh();
    SearchSession::Found found(int row) const;
    const TargetFront* frontWithPoints(int row) const;
    bool neverFired(int row) const;

    const SearchSession& session_;
    MachineRef machine_;
    std::vector<std::shared_ptr<const TargetFront>> shown_;
};

} // namespace pathfront
