#pragma once

#include "core/model/source.h"
#include "ui/theme/table_model.h"

#include <vector>

namespace pathfront {

class ProblemsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { Place, Message };

    explicit ProblemsModel(QObject* parent);

    void setProblems(std::vector<Diagnostic> problems);

    const std::vector<Diagnostic>& problems() const { return problems_; }

protected:
    int rows() const override { return static_cast<int>(problems_.size()); }

    QString text(int row, int column) const override;
    QVariant icon(int row) const override;

private:
    std::vector<Diagnostic> problems_;
};

} // namespace pathfront
