#pragma once

#include "ui/suite/suite.h"
#include "ui/theme/table_model.h"

namespace pathfront {

/// A suite with one row for each test.
class PicksModel : public TableModel {
    Q_OBJECT

public:
    enum Column { TestName, Target, Inputs, Outputs };

    PicksModel(const Suite& suite, QObject* parent);

protected:
    int rows() const override { return static_cast<int>(suite_.picks().size()); }

    QString text(int row, int column) const override;

private:
    const Suite& suite_;
};

} // namespace pathfront
