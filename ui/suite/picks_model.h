#pragma once

#include "ui/document/document.h"
#include "ui/suite/suite.h"
#include "ui/theme/table_model.h"

#include <map>

namespace pathfront {

/// A suite with one row for each test.
class PicksModel : public TableModel {
    Q_OBJECT

public:
    enum Column { TestName, Target, Inputs, Outputs };

    PicksModel(const Document& document, const Suite& suite, QObject* parent);

    /// Whether the model, as it now is, no longer does what the test expects.
    bool isOutOfDate(int row) const;

protected:
    int rows() const override { return static_cast<int>(suite_.picks().size()); }

    QString text(int row, int column) const override;
    QVariant icon(int row) const override;

private:
    const Document& document_;
    const Suite& suite_;
    mutable std::map<int, bool> outOfDate_; ///< by row; only those on show are replayed
};

} // namespace pathfront
