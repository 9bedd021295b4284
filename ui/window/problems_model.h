#pragma once

#include "core/generate/suites/deep_check.h"
#include "ui/widgets/table_model.h"

#include <vector>

namespace pathfront::inline window {

class ProblemsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { Place, Message, Witness };

    struct Problem {
        Diagnostic diagnostic;
        std::optional<Inputs> witness; ///< inputs that show it
        bool operator==(const Problem&) const = default;
    };

    explicit ProblemsModel(QObject* parent);

    void setProblems(std::vector<Problem> problems);

    const std::vector<Problem>& problems() const { return problems_; }

protected:
    int rows() const override { return static_cast<int>(problems_.size()); }

    QString text(int row, int column) const override;
    QVariant icon(int row) const override;

    bool isLink(int column) const override { return column == Witness; }

private:
    std::vector<Problem> problems_;
};

} // namespace pathfront::inline window
